package vms

import (
	"fmt"
	"strings"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/kube/manifest"
	"virtwave.dev/virtwave/generator/internal/kube/oc"
	"virtwave.dev/virtwave/generator/internal/shell"
)

// mostNamed keeps the report of a namespace short, since a migration leaves hundreds of VMs whose claims nobody exports.
const mostNamed = 10

// missingDisk is one that a VM attaches, and that the input neither holds nor makes.
type missingDisk struct {
	kube.ID
	vm *manifest.Object
}

// disksIn returns the disks that the objects are or make, each as its claim.
func disksIn(objects []*manifest.Object) map[kube.ID]bool {
	disks := map[kube.ID]bool{}
	for _, o := range objects {
		if roleOf(o) == always {
			for _, id := range append(kube.Makes(o.Decoded), o.ID()) {
				disks[id.Underlying()] = true
			}
		}
	}
	return disks
}

func (w *workload) reportMissingDisks(present map[kube.ID]bool) {
	var missing, owned []missingDisk
	seen := map[kube.ID]bool{}
	for _, o := range w.objects {
		for _, use := range kube.References(o.Decoded) {
			if disk := use.To.Underlying(); use.Attaches() && !present[disk] && !seen[disk] {
				seen[disk], missing = true, append(missing, missingDisk{use.To, o})
				if use.To.Is(kube.Claim) && kube.IsMigrated(o.Unstructured) {
					owned = append(owned, missingDisk{use.To, o})
				}
			}
		}
	}
	if len(missing) == 0 {
		return
	}
	var names []string
	for _, disk := range missing[:min(len(missing), mostNamed)] {
		names = append(names, fmt.Sprintf("%s of %s", disk.ID, disk.vm.GetName()))
	}
	if more := len(missing) - len(names); more > 0 {
		names = append(names, fmt.Sprintf("and %d more", more))
	}
	w.reportOwnedClaims(owned)
	w.diags.Add(diag.MissingDisk, missing[0].vm, "the input lacks %s, and a VM cannot start without its disks; "+
		"see that they exist in the namespace %s, or import their manifests too", strings.Join(names, ", "), w.namespace)
}

// reportOwnedClaims warns of the claims that migrated VMs own. Those in the input show for themselves whether one does.
func (w *workload) reportOwnedClaims(claims []missingDisk) {
	if len(claims) <= mostNamed {
		for _, claim := range claims {
			w.diags.Add(diag.ImportAdjusted, claim.vm, "the migration made %s the owner of %s, so deleting the VM would delete that; "+
				"release it: %s", claim.vm.ID(), claim.ID, oc.Release(claim.ID))
		}
		return
	}
	list := shell.Command("oc", "get", "pvc", "-n", w.namespace, "-l", "vmID", "-o", "custom-columns=:metadata.name", "--no-headers")
	each := kube.ID{GroupKind: kube.Claim, Namespace: w.namespace, Name: "CLAIM"}
	w.diags.Add(diag.ImportAdjusted, claims[0].vm, "the migration made VMs the owners of %d claims, so deleting a VM would delete its disks; "+
		"once no migration is under way, release them: %s | xargs -I CLAIM %s", len(claims), list, oc.Release(each))
}
