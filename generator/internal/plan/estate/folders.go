package estate

import "virtwave.dev/virtwave/generator/internal/kube"

// folderIndex says what each source holds, whichever cluster reads it.
type folderIndex struct {
	readers map[Source]*Object
	objects map[filed]bool
}

type filed struct {
	Source
	kube.ID
}

func (e *Estate) indexFolders() *folderIndex {
	index := &folderIndex{map[Source]*Object{}, map[filed]bool{}}
	for _, app := range e.Objects {
		// A stream does not say which folder holds what.
		if !app.IsApplication() || len(app.Syncs) == 0 || app.Tree.Form == Stream || !app.ReadsOwnFolder() {
			continue
		}
		source := app.Source()
		index.readers[source] = app
		for _, o := range app.Syncs {
			index.objects[filed{source, o.local()}] = true
		}
	}
	return index
}

// InFolder returns the objects that an Application finds at the source.
func (e *Estate) InFolder(source Source) []*Object {
	if app := e.folders().readers[source]; app != nil {
		return app.Syncs
	}
	return nil
}

// FolderHolds reports whether the source has an object of that kind, namespace and name.
func (e *Estate) FolderHolds(source Source, o *Object) bool {
	return e.folders().objects[filed{source, o.local()}]
}

// Displaces returns the tree that fills the folder which an object of the other side was synced from, if the object
// is not in that folder. An Application that reads the folder then prunes it. One that finds no folder prunes nothing.
func (e *Estate) Displaces(o *Object) *Tree {
	source := o.App.Source()
	if now := o.Counterpart; now != nil && now.App != nil && now.App.Source() == source {
		return nil
	}
	if app := e.folders().readers[source]; app != nil && !e.FolderHolds(source, o) {
		return app.Tree
	}
	return nil
}

// local is the identity without the cluster.
func (o *Object) local() kube.ID { return o.On(kube.Cluster{}) }
