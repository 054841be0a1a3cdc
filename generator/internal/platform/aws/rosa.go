package aws

import "virtwave.dev/virtwave/generator/internal/platform"

const rosaScriptFile = "rosa/machinepools.sh"

// rosa is the platform of one Cluster that Red Hat installs, and whose machines it makes.
type rosa struct{ cloud }

func (rosa) MachineSets() platform.MachineSets { return nil }

func (c rosa) Files() []platform.File {
	if len(c.Spec.AllPools) == 0 {
		return nil
	}
	return []platform.File{
		{Path: rosaScriptFile, Content: rosaScript(c.Cluster), Mode: platform.Executable},
		{Path: platform.TerraformFile, Content: rosaTerraform(c.Cluster), Mode: platform.Public},
	}
}

func (rosa) Guide(g *platform.Guide) {
	name := g.Cluster.Metadata.Name
	g.Step("Log in")
	g.Say("The cluster must exist already; `rosa create cluster` makes one. " +
		"The last command prints an `oc login` line: run that too. If the cluster has an administrator, skip it and log in as that one.")
	g.Run("rosa login", "rosa describe cluster --cluster "+name, "rosa create admin --cluster "+name)
	if len(g.AllPools) == 0 {
		return
	}
	g.Step("Create the machine pools")
	g.Say("ROSA's machines are not Kubernetes objects, so Argo CD cannot deliver them. Run the script, which is safe to run again:")
	g.Run("./" + rosaScriptFile)
	g.Say("Or, if Terraform is to own the pools, run this in its place, with RHCS_TOKEN set. " +
		"It asks for the ID that `rosa describe cluster` printed, and for any subnet that it needs and the spec does not give.")
	g.Run("tofu -chdir=terraform init", "tofu -chdir=terraform apply")
}
