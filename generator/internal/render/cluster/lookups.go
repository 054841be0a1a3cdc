package cluster

// The commands that print what a spec can be told only once the cluster exists.
const (
	FindInfraID = "oc get infrastructure cluster -o jsonpath='{.status.infrastructureName}'"
	FindAMI     = "oc get machinesets.machine.openshift.io -n openshift-machine-api -o jsonpath='{.items[0].spec.template.spec.providerSpec.value.ami.id}'"
	findZones   = "oc get nodes -L topology.kubernetes.io/zone"
)

// FindWindowsAMI returns the command that prints a region's newest Windows Server image.
func FindWindowsAMI(region string) string {
	return "aws ec2 describe-images --region " + region + " --owners amazon --filters 'Name=name,Values=Windows_Server-2022-English-Core-Base-*' " +
		"--query 'sort_by(Images, &CreationDate)[-1].ImageId'"
}
