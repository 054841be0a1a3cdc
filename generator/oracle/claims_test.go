package oracle

// isPartial reports whether a claim lacks what it takes to create one.
func (m *manifest) isPartial() bool { return m.Kind == kindClaim && len(m.Spec.AccessModes) == 0 }

// putClaim creates a claim, or merges into the one of that name, which may be a DataVolume's.
// The API server refuses the whole edit if it lowers the size.
func (w *world) putClaim(i id, m *manifest, tracker string) {
	live, exists := w.objects[i]
	if volume, isMade := w.objects[i.as(kindDataVolume)]; isMade && !exists {
		live.size, exists = volume.Spec.Storage.Resources.bytes(), true
	}
	switch size := m.Spec.Resources.bytes(); {
	case !exists && m.isPartial():
		// The sync fails, and is tried again.
	case size < live.size:
		w.shrunk[i] = tracker
	default:
		w.objects[i] = object{manifest: m, id: i, tracker: tracker, size: size}
	}
}

// makes reports whether the world has a disk from a manifest that could make it again.
func (w *world) makes(disk id) bool {
	_, isVolume := w.objects[disk.as(kindDataVolume)]
	claim, isClaim := w.objects[disk.as(kindClaim)]
	return isVolume || isClaim && !claim.isPartial()
}
