package aws

import (
	"slices"

	"virtwave.dev/virtwave/generator/internal/platform"
	"virtwave.dev/virtwave/generator/internal/spec"
)

func (c cloud) Guide(g *platform.Guide) {
	g.GetTools()
	zone := "a public Route 53 hosted zone for `" + g.BaseDomain + "`"
	if g.Publish == "Internal" {
		zone = "a route from this machine into the VPC"
	}
	g.Say("You also need AWS credentials that may create a cluster in %s, and %s.", c.aws.Region, zone)
	g.CreateCluster()
	g.LogIn()
}

func (c machineSets) Guide(g *platform.Guide) {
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
