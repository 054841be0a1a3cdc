package verify

import (
	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/render/bundle"
)

// checkRetired reports a retired VM that, as patched, would take data along when it is deleted.
func checkRetired(b *bundle.Bundle, find kube.Finder, diags *diag.List) {
	const halt = "write runStrategy: Halted instead"
	for _, o := range b.Retired {
		if !o.ID().Is(kube.VirtualMachine) {
			continue
		}
		switch data := kube.DataOf(o.Body, find); {
		case data.HasKeys():
			diags.Add(diag.RetiredWithData, o.RetiredBy, "deleting this VM deletes its TPM and EFI state, with any disk keys in it; %s", halt)
		case len(data.Disks) > 0 && data.Disks[0].To.Is(kube.Claim):
			diags.Add(diag.RetiredWithData, o.RetiredBy, "this migrated VM owns the claim %s, and deleting it deletes that; %s, "+
				"or first remove its claims' ownerReferences, and then its label %s", data.Disks[0].To.Name, halt, kube.MigratedLabel)
		case len(data.Disks) > 0:
			diags.Add(diag.RetiredWithData, o.RetiredBy, "this VM owns the disk %s, and deleting it deletes that; %s, "+
				"or first commit it without owned, and release the disk as the plan says", data.Disks[0].To.Name, halt)
		}
	}
}
