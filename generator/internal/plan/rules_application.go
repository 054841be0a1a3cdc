package plan

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/plan/estate"
	"virtwave.dev/virtwave/generator/internal/render/argocd"
)

var notKnownHarmless = outcome{Manual, "virtwave cannot tell what Argo CD then syncs or prunes; compare with argocd app diff"}

// applicationRules list what is known to be harmless, since an edit to an Application counts for all that it syncs.
// The objects that a new path or destination loses have lines of their own.
var applicationRules = []fieldRule{
	rule("metadata", applies),
	decided("spec.source.targetRevision", revisionOutcome, "revision"),
	decided("spec.source.repoURL", repositoryOutcome, "repoURL"),
	decided("spec.source.chart", contentsOutcome),
	decided("spec.source.directory", contentsOutcome),
	decided("spec.sources", contentsOutcome),
	decided("spec.source.plugin", sourceOutcome, "delivery"),
	decided("spec.source.path", sourceOutcome, "path", "layout", "delivery", "/metadata.name"),
	decided("spec.destination.namespace", unseenOutcome, "/spec.namespace", "layout", "/metadata.name"),
	decided("spec.destination", destinationOutcome, "server"),
	decided("spec.syncPolicy.syncOptions", syncOptionsOutcome),
	decided("spec.ignoreDifferences", ignoreOutcome),
	rule("spec.syncPolicy.automated", applies, "autoSync"),
	rule("spec.syncPolicy", applies),
	rule("spec.project", applies, "project"),
	rule("spec.info", applies),
	rule("spec.revisionHistoryLimit", applies),
	decided("*", func(_ *comparison, app *estate.Object, _ difference) outcome {
		if isHandwritten(app) {
			return applies
		}
		return notKnownHarmless
	}),
}

// isHandwritten reports whether an Application syncs something other than a tree of virtwave's.
func isHandwritten(app *estate.Object) bool { return app.Folder == "" && !app.IsBorrowed }

// unseenOutcome is for an edit that has an Application prune, which only a tree of virtwave's shows in lines of their own.
func unseenOutcome(_ *comparison, app *estate.Object, _ difference) outcome {
	if isHandwritten(app) && !app.IsDisposable {
		return notKnownHarmless
	}
	return applies
}

// contentsOutcome is for a field that picks what is synced, and that virtwave never writes.
func contentsOutcome(c *comparison, app *estate.Object, d difference) outcome {
	if !isHandwritten(app) {
		return notKnownHarmless
	}
	return unseenOutcome(c, app, d)
}

func sourceOutcome(c *comparison, app *estate.Object, d difference) outcome {
	if !app.ReadsOwnFolder() {
		return notKnownHarmless
	}
	return unseenOutcome(c, app, d)
}

func repositoryOutcome(c *comparison, app *estate.Object, d difference) outcome {
	if leavesItsTree(app, d) {
		return notKnownHarmless
	}
	return unseenOutcome(c, app, d)
}

func revisionOutcome(_ *comparison, app *estate.Object, d difference) outcome {
	if leavesItsTree(app, d) {
		return notKnownHarmless
	}
	return applies
}

// leavesItsTree reports whether a child's new value is not its root's, or a root's is none of its children's.
// A spec's repoURL and revision reach all alike and are trusted to hold the tree, so only a patch does that.
func leavesItsTree(app *estate.Object, d difference) bool {
	root := app.Tree.Root
	if app.Folder == "" || root == nil {
		return false
	}
	others := []*estate.Object{root}
	if app == root {
		others = slices.DeleteFunc(slices.Clone(root.Syncs), func(o *estate.Object) bool { return !o.IsApplication() || o.Folder == "" })
	}
	return len(others) > 0 && !slices.ContainsFunc(others, func(other *estate.Object) bool {
		return reflect.DeepEqual(fieldAt(other.Fields(), strings.Join(d.field, ".")), d.is)
	})
}

func destinationOutcome(_ *comparison, app *estate.Object, _ difference) outcome {
	// The objects that stay behind speak for themselves, where they are known.
	if app.Server() != app.Counterpart.Server() && (app.Folder == "" || app.Folder == argocd.ApplicationsDir) {
		return outcome{Manual, "all that it delivered stays on the old cluster, and nothing is copied"}
	}
	return applies
}

func syncOptionsOutcome(c *comparison, app *estate.Object, d difference) outcome {
	was, is := app.Counterpart.Options(), app.Options()
	for _, option := range is {
		if !slices.Contains(was, option) && !argocd.IsHarmlessOption(option) {
			return outcome{Manual, "it gains an option, such as Replace or Force, with which a sync may overwrite or " +
				"recreate what it delivers; remove that, or set it on the objects that need it"}
		}
	}
	loses := func(option string) bool { return slices.Contains(was, option) && !slices.Contains(is, option) }
	for _, o := range app.Syncs {
		switch {
		case o.Counterpart == nil:
		case kube.Lookup(o.GroupKind).Injected && loses(argocd.ApplyOutOfSyncOnly):
			return needsOption(argocd.ApplyOutOfSyncOnly, "every sync wipes what the cluster gave %s, such as a MAC address", o)
		case o.Built != nil && o.Built.Partial && loses(argocd.NoApplyMigration):
			return needsOption(argocd.NoApplyMigration, "a sync removes all other fields of %s", o)
		}
	}
	if !loses(argocd.RespectIgnoreDifferences) {
		return applies
	}
	return ignoreOutcome(c, app, d)
}

func needsOption(option, harm string, o *estate.Object) outcome {
	return outcome{Manual, fmt.Sprintf("without %s, %s; add to the list with a JSON patch, and do not replace it",
		option, fmt.Sprintf(harm, o.ID))}
}

// ignoreOutcome looks for a field that the cluster owns, and that syncs would no longer leave alone.
func ignoreOutcome(_ *comparison, app *estate.Object, _ difference) outcome {
	for _, o := range app.Syncs {
		owned := kube.Lookup(o.GroupKind).ClusterOwned
		if o.Built != nil {
			owned = o.Built.ClusterOwned
		}
		for _, pointer := range owned {
			if o.Counterpart != nil && o.Counterpart.IsIgnored(pointer) && !o.IsIgnored(pointer) {
				return needsOption(argocd.RespectIgnoreDifferences+" and its ignoreDifferences",
					"syncs fail on or undo the "+pointer+" of %s", o)
			}
		}
	}
	return applies
}
