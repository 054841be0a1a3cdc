package diag

const anyArgoCD = "Argo CD 2.14 to 3.6"

// Rules on Argo CD delivery, patches, rendered objects and written trees.
var (
	InvalidGitOps    = refuse("invalid-gitops", "A gitops setting gives an Application that Argo CD cannot sync.")
	PluginPath       = warn("plugin-path", "With delivery: plugin, gitops.path is not the folder that holds the spec.")
	PathOverlap      = refuse("overlapping-paths", "Two specs have equal or nested gitops paths, so one tree would hold the other.")
	Selection        = refuse("invalid-selection", "The selection is unknown, gives no objects, or is missing where Argo CD needs one.")
	DuplicateObject  = refuse("duplicate-object", "Two objects have the same cluster, kind, namespace and name.")
	TooManyObjects   = warn("too-many-objects", "One Application holds so many objects that its syncs are slow and one bad disk holds up all the rest.")
	NothingToDeliver = warn("nothing-to-deliver", "A spec has gitops and no objects. Its root Application cannot sync, and so prunes nothing that it delivered before.")
	TooLargeToApply  = warn("too-large-to-apply", "A Secret is too large for client-side apply, which copies it into an annotation of at most 256 KiB.")
	WaveDeadlock     = refuse("wave-deadlock", "A VM is in an earlier wave than its disk or Secret, so each waits for the other.").holdsFor(anyArgoCD)
	AmbiguousBool    = warn("ambiguous-boolean", "A resource has a bare yes, no, on or off, which kubectl reads as a boolean and kustomize and virtwave as text.")
	WaveHang         = warn("wave-can-hang", "A sync-wave or hook makes Argo CD wait for something that may never be healthy.").holdsFor(anyArgoCD)
	FrozenList       = warn("frozen-list", "An Application ignores a field inside a list while it syncs, which keeps every edit to that list from applying.").holdsFor(anyArgoCD)
	InvalidResource  = refuse("invalid-resource", "An entry of resources, or a manifest, is not a Kubernetes object.")
	InvalidPatch     = refuse("invalid-patch", "A patch is malformed or cannot be applied.")
	PatchNoMatch     = refuse("patch-matches-nothing", "A patch's target matches no object.")
	InvalidObject    = silenceable("invalid-object", "An object has a value that the cluster refuses. Silence it only if yours is known to accept it.").
				holdsFor(anyCDI)
	UnknownInObject = silenceable("unknown-object-field", "A patched object or a resource has a field that the cluster would drop. Silence it for a field newer than virtwave.").
			holdsFor("Kubernetes up to 1.34, KubeVirt up to 1.9 and CDI up to 1.66")
	BrokenReference   = silenceable("broken-reference", "After a patch or an overlay, an object refers to something that is not rendered. Silence it if the target exists already.")
	DoubtfulReference = warn("doubtful-reference", "A manifest refers to something that is not among the manifests, beside an unused object of almost that name.")
	OutsideReference  = note("outside-reference", "A manifest needs a DataVolume or Service that is not among the manifests.")
	DoubtfulKind      = warn("doubtful-kind", "A manifest's apiVersion and kind are almost those of a known kind.")
	LongWindowsName   = warn("long-windows-name", "A manifest's Windows MachineSet has a longer name than the platform's documentation allows. The cluster takes it.")
	UnprotectedData   = note("unprotected-data", "A manifest holds data, and Argo CD would delete it when it leaves git or its Application is deleted.").holdsFor(anyArgoCD)
	LostProtection    = refuse("lost-protection", "After a patch or an overlay, Argo CD could delete something that holds data.")
	ForeignFile       = refuse("foreign-file", "A file that this spec did not generate is where its tree must go.")
	OrphanedTree      = warn("orphaned-tree", "A generated tree is left over from a spec that is gone or renders elsewhere.")
	ReplacedTree      = warn("replaced-tree", "Another spec renders to the same folder, so writing this tree replaces that one's.")
	StrayFile         = warn("stray-file", "A file that virtwave did not generate lies in a folder that Argo CD syncs, and is applied too.")
	WriteFailed       = refuse("write-failed", "The output could not be written.")
)
