package plan

import (
	"fmt"

	cdiv1 "kubevirt.io/containerized-data-importer-api/pkg/apis/core/v1beta1"

	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/plan/estate"
	"virtwave.dev/virtwave/generator/internal/spec"
)

// withSourceCheck adds to the updates of an old DataVolume that CDI authorises a clone again at every edit,
// long after the copy was made. That fails without the source's namespace, or the DataSource.
func (c *comparison) withSourceCheck(old *estate.Object, changes []Change) []Change {
	needed, isChecked := c.checkedSource(old)
	if !isChecked {
		return changes
	}
	const advice = "give the DataVolume the annotation " + cdiv1.AnnCheckStaticVolume + `: "true", which skips the check`
	source := c.before.Find(needed)
	for i := range changes {
		switch line := &changes[i]; {
		case line.Effect != Update:
		case source != nil && c.isGone(source):
			line.Effect = Rejected
			line.Message += fmt.Sprintf("; CDI checks a clone's source again at every edit, and %s is deleted; "+
				"keep it, or %s", needed, advice)
		default:
			line.Message += fmt.Sprintf("; CDI checks a clone's source again at every edit, and refuses this one if %s is gone; "+
				"in that case, %s", needed, advice)
		}
	}
	return changes
}

// checkedSource returns what must still exist for CDI to admit an edit. Golden images are taken to stay.
func (c *comparison) checkedSource(old *estate.Object) (needed kube.ID, isChecked bool) {
	if now := old.Counterpart; now.Mentions(cdiv1.AnnCheckStaticVolume) || now.Mentions(cdiv1.AnnPrePopulated) {
		return needed, false
	}
	for _, use := range c.before.References(old) {
		switch from := use.To.Namespace; {
		case use.CopiedTo != old.ID || from == spec.GoldenImages || from == spec.GoldenImagesOKD:
		case use.To.Is(kube.DataSource):
			return use.To, true
		case from != old.Namespace:
			return old.Sibling(kube.Namespace, from), true
		}
	}
	return needed, false
}
