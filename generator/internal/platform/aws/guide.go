package aws

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"virtwave.dev/virtwave/generator/internal/platform"
	"virtwave.dev/virtwave/generator/internal/spec"
)

func (c cloud) Guide(g *platform.Guide) {
	config, ok := readConfig(g.Config)
	region := c.aws.Region
	if ok {
		region = config.Platform.AWS.Region
	}
	g.GetTools()
	zone := "a public Route 53 hosted zone for `" + g.BaseDomain + "`"
	if config.isInternal() {
		zone = "a route from this machine into the VPC"
	}
	g.Say("You also need AWS credentials that may create a cluster in %s, and %s.", region, zone)
	g.CopyInputs("install-config.yaml")
	if config.CredentialsMode == manualCredentials {
		c.createRoles(g, region)
		g.CreateCluster("cp "+ccoctlDir+"/manifests/* "+platform.WorkDir+"/manifests/", "cp -R "+ccoctlDir+"/tls "+platform.WorkDir+"/")
	} else {
		g.CreateCluster()
	}
	g.LogIn()
}

// ccoctlDir gets the key that signs the cluster's tokens, so it is in the folder that is private and ignored by git.
const ccoctlDir = platform.WorkDir + "/ccoctl"

func (c cloud) createRoles(g *platform.Guide, region string) {
	requests, wanted := ccoctlDir+"/requests", "--included --install-config=install-config.yaml"
	if !g.Release.AtLeast(4, 14) {
		wanted = "--cloud=aws"
	}
	which := flag("name", c.rolesName()) + " " + flag("region", region)
	g.Step("Create the cluster's IAM roles")
	g.Say("With `credentialsMode: Manual` the cluster gets no credentials from the installer, " +
		"and would never come up without these roles. Put the `ccoctl` of the same release on your PATH. " +
		"If your account forbids public S3 buckets, add `--create-private-s3-bucket` to its command.")
	g.Run(`RELEASE=$(openshift-install version | awk '/^release image/ {print $3}')`,
		"mkdir -p "+requests,
		`oc adm release extract --from="$RELEASE" --credentials-requests `+wanted+" --to="+requests,
		"ccoctl aws create-all "+which+" --credentials-requests-dir="+requests+" --output-dir="+ccoctlDir)
	g.Say("The roles outlive the cluster. Before a new attempt, and after destroying it, remove them with `ccoctl aws delete %s`.", which)
	if efs := g.Operators[spec.OperatorEFS]; efs != nil && efs.RoleARN == "" {
		g.Say("The EFS driver needs a role too, which this does not make. Create one, and set `operators.efs.roleARN` to it.")
	}
}

// rolesName also names an S3 bucket, so it must differ from every other customer's. IAM cuts a role's name short, so it is brief.
func (c cloud) rolesName() string {
	name, digest := strings.ReplaceAll(c.Metadata.Name, ".", "-"), sha256.Sum256([]byte(c.Domain()))
	return fmt.Sprintf("%.21s-%x", name, digest[:4])
}

func (c machineSets) Guide(g *platform.Guide) {
	if slices.ContainsFunc(g.AllPools, func(pool *spec.Pool) bool { return pool.Shares[0].Zone == "" }) {
		g.Say("Set `platform.aws.zones` to the zones in the last column of:")
		g.Run(platform.FindZones)
	}
	if slices.ContainsFunc(g.AllPools, func(pool *spec.Pool) bool { return pool.OS != spec.Windows }) {
		g.Say("Set `platform.aws.ami` to:")
		g.Run(findAMI)
	}
	if g.HasWindowsPool() {
		g.Say("Set the `ami` of each Windows pool to an image of this region, such as:")
		g.Run(findWindowsAMI(c.aws.Region))
	}
}

// findAMI is the command that prints the image of the installer's own workers.
const findAMI = "oc get machinesets.machine.openshift.io -n openshift-machine-api " +
	"-o jsonpath='{.items[0].spec.template.spec.providerSpec.value.ami.id}'"

// findWindowsAMI returns the command that prints a region's newest Windows Server image.
func findWindowsAMI(region string) string {
	return "aws ec2 describe-images --region " + region + " --owners amazon --filters 'Name=name,Values=Windows_Server-2022-English-Core-Base-*' " +
		"--query 'sort_by(Images, &CreationDate)[-1].ImageId'"
}
