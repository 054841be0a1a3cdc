package aws

import (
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
	roles := platform.Identities{
		Cloud: "aws", What: "IAM roles", Which: flag("region", region),
		Advice: "If your account forbids public S3 buckets, add `--create-private-s3-bucket` to its command.",
	}
	if efs := g.Operators[spec.OperatorEFS]; efs != nil && efs.RoleARN == "" {
		roles.Afterwards = "The EFS driver needs a role too, which this does not make. Create one, and set `operators.efs.roleARN` to it."
	}
	g.Provision(roles)
}

func (c machineSets) Guide(g *platform.Guide) {
	g.FindZones("aws")
	if g.HasLinuxPool() {
		g.Say("Set `platform.aws.ami` to:")
		g.Run(findAMI)
	}
	if g.HasWindowsPool() {
		g.Say("Set the `ami` of each Windows pool to an image of this region, such as:")
		g.Run(findWindowsAMI(c.aws.Region))
	}
}

// findAMI is the command that prints the image of the installer's own workers.
var findAMI = platform.FindInProviderSpec("ami.id")

// findWindowsAMI returns the command that prints a region's newest Windows Server image.
func findWindowsAMI(region string) string {
	return "aws ec2 describe-images --region " + region + " --owners amazon --filters 'Name=name,Values=Windows_Server-2022-English-Core-Base-*' " +
		"--query 'sort_by(Images, &CreationDate)[-1].ImageId'"
}
