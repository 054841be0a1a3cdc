package gcp

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	machinev1 "github.com/openshift/api/machine/v1beta1"

	"virtwave.dev/virtwave/generator/internal/kube"
)

const minDiskGiB, maxDiskGiB = 16, 64 << 10

func providerProblems(value any) (problems []string) {
	provider := value.(*machinev1.GCPMachineProviderSpec)
	refuse := func(isSo bool, problem string) {
		if isSo {
			problems = append(problems, problem)
		}
	}
	refuse(provider.Region == "" || !strings.HasPrefix(provider.Zone, provider.Region), "its zone is not in its region; give both")
	refuse(provider.Preemptible && provider.ProvisioningModel != nil, "preemptible and provisioningModel exclude each other; keep one")
	for _, disk := range provider.Disks {
		disk := kube.ValueOf(disk)
		refuse(disk.SizeGB != 0 && (disk.SizeGB < minDiskGiB || disk.SizeGB > maxDiskGiB),
			fmt.Sprintf("a disk's sizeGb is outside %d to %d; correct it", minDiskGiB, maxDiskGiB))
		refuse(!slices.Contains(diskTypes, cmp.Or(disk.Type, standard)), "a disk's type is unknown; write "+strings.Join(diskTypes, " or "))
	}
	for _, nic := range provider.NetworkInterfaces {
		nic := kube.ValueOf(nic)
		refuse(nic.Network == "" || nic.Subnetwork == "", "a network interface needs network and subnetwork; give both")
	}
	accounts := provider.ServiceAccounts
	refuse(len(accounts) > 1 || len(accounts) == 1 && (accounts[0].Email == "" || len(accounts[0].Scopes) == 0),
		"a machine has one service account, with email and scopes; write it so")
	isA2 := machineType(provider.MachineType).isOf("a2")
	refuse(len(provider.GPUs) > 1, "a machine has GPUs of one type; keep one entry of gpus")
	for _, gpu := range provider.GPUs {
		refuse(gpu.Type == "", "its gpus have no type; give one")
		refuse(isA2 || gpu.Type == a100, machineType(provider.MachineType).gpuProblem(gpu.Type))
	}
	refuse((isA2 || len(provider.GPUs) > 0) && provider.OnHostMaintenance == machinev1.MigrateHostMaintenanceType, cannotMigrate)
	return problems
}

const cannotMigrate = "a machine with GPUs or without a hypervisor cannot be migrated; write onHostMaintenance: Terminate"

func providerFailures(value any) (failures []string) {
	provider := value.(*machinev1.GCPMachineProviderSpec)
	machine := machineType(cmp.Or(provider.MachineType, "n1-standard-4"))
	for _, disk := range provider.Disks {
		if disk := kube.ValueOf(disk); disk.Boot {
			failures = append(failures, machine.diskProblem(cmp.Or(disk.Type, standard)))
		}
	}
	for _, gpu := range provider.GPUs {
		failures = append(failures, machine.gpuProblem(gpu.Type))
	}
	isSpot := provider.Preemptible || provider.ProvisioningModel != nil
	if isSpot && provider.RestartPolicy == machinev1.RestartPolicyAlways {
		failures = append(failures, "a spot machine is never restarted; remove restartPolicy")
	}
	if (machine.mustStop() || len(provider.GPUs) > 0) && !isSpot && provider.OnHostMaintenance != machinev1.TerminateHostMaintenanceType {
		failures = append(failures, cannotMigrate)
	}
	return slices.DeleteFunc(failures, func(failure string) bool { return failure == "" })
}
