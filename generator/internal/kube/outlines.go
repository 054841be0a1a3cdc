package kube

import (
	"embed"
	"sync"

	"virtwave.dev/virtwave/generator/internal/outline"
)

//go:embed outlines/*.yaml
var outlineFiles embed.FS

// outlined stands for a file in outlines, which is read when an object of its kind is first checked.
func outlined(name string) func() *outline.Outline {
	return sync.OnceValue(func() *outline.Outline {
		shared, _ := outlineFiles.ReadFile("outlines/kubernetes.yaml")
		own, err := outlineFiles.ReadFile("outlines/" + name + ".yaml")
		if err != nil {
			panic(err)
		}
		return outline.Lazy(string(shared) + string(own))()
	})
}

// SpecOutline returns the fields of the kind's spec in one version, or nil if they are not known.
func (k *Kind) SpecOutline(version string) *outline.Outline {
	if k.specs == nil {
		return nil
	}
	return k.specs().At(version)
}
