package argocd

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/kube/apis"
	"virtwave.dev/virtwave/generator/internal/render/bundle"
)

// The sync options that keep Argo CD from deleting an object: when it leaves git, and with its Application.
const (
	noPrune    = "Prune=false"
	noDelete   = "Delete=false"
	Protection = noPrune + "," + noDelete
)

// The sync options that apply an edit by other means than a merge.
const (
	force   = "Force=true"
	replace = "Replace=true"
)

// ServerSideApply has a sync set only the fields that a manifest has.
const ServerSideApply = "ServerSideApply=true"

// The options that an Application gets for the sake of the objects that it syncs.
const (
	RespectIgnoreDifferences = "RespectIgnoreDifferences=true"
	ApplyOutOfSyncOnly       = "ApplyOutOfSyncOnly=true"
	NoApplyMigration         = "ClientSideApplyMigration=false"
)

// harmlessOptions are the names of the options with which a sync deletes and overwrites nothing more than without.
var harmlessOptions = strings.Fields(`ApplyOutOfSyncOnly ClientSideApplyMigration CreateNamespace Delete FailOnSharedResource
	Prune PruneLast PrunePropagationPolicy RespectIgnoreDifferences ServerSideApply SkipDryRunOnMissingResource Validate`)

// IsHarmlessOption reports whether an Application may gain the sync option without a second look.
func IsHarmlessOption(option string) bool {
	name, value, _ := strings.Cut(option, "=")
	return value == "false" || slices.Contains(harmlessOptions, name)
}

// Handling is what an object's annotations tell Argo CD about deleting it.
type Handling struct {
	// SurvivesPrune saves it when it leaves git, and SurvivesCascade when its Application is deleted.
	SurvivesPrune, SurvivesCascade bool
	// IsRecreated is set if a sync applies every edit by deleting the object and making it again.
	IsRecreated bool
	// IsSkipped is set if a sync leaves it out.
	IsSkipped bool
	// IsForced is set if a sync recreates it when an edit is refused.
	IsForced bool
	// IsReplaced is set if a sync overwrites all of it, with what the cluster filled in.
	IsReplaced bool
	// IsGrowth is set for a claim that a sync can neither create nor delete, and that only asks one that exists for a size.
	IsGrowth bool
}

// HandlingOf reads an object's annotations.
func HandlingOf(body kube.Body) Handling {
	annotations := body.GetAnnotations()
	hook := cmp.Or(annotations[Hook], annotations["helm.sh/hook"])
	options := strings.FieldsFunc(annotations[SyncOptions], func(r rune) bool { return r == ',' || unicode.IsSpace(r) })
	h := Handling{
		SurvivesPrune: slices.Contains(options, noPrune), SurvivesCascade: slices.Contains(options, noDelete),
		IsRecreated: hook != "" && hook != "Skip" || Recreates(options), IsSkipped: hook == "Skip",
		IsForced: slices.Contains(options, force), IsReplaced: slices.Contains(options, replace),
	}
	h.IsGrowth = h.protects() && !h.IsReplaced && slices.Contains(options, ServerSideApply) && kube.CannotCreateClaim(body)
	return h
}

func (h Handling) protects() bool {
	return h.SurvivesPrune && h.SurvivesCascade && !h.IsRecreated && !h.IsSkipped && !h.IsForced
}

// Recreates reports whether sync options, an object's or an Application's, apply every edit by deleting and creating.
func Recreates(options []string) bool {
	return slices.Contains(options, force) && slices.Contains(options, replace)
}

// IsProtected reports whether Argo CD will make the object, and never delete it.
func IsProtected(o *bundle.Object) bool { return HandlingOf(o.Body).protects() }

// Cascades reports whether deleting the Application deletes what it delivered.
func Cascades(app *apis.Application) bool {
	return slices.ContainsFunc(app.Finalizers, func(name string) bool {
		return name == Finalizer || name == Finalizer+"/background" || name == Finalizer+"/foreground"
	})
}
