package diag

// Rules on Argo CD delivery, patches, rendered objects and written trees.
var (
	InvalidGitOps   = refuse("invalid-gitops", "A gitops setting gives an Application that Argo CD cannot sync.")
	PluginPath      = warn("plugin-path", "With delivery: plugin, gitops.path is not the folder that holds the spec.")
	PathOverlap     = refuse("overlapping-paths", "Two specs have equal or nested gitops paths, so one tree would hold the other.")
	Selection       = refuse("invalid-selection", "The selection is unknown, gives no objects, or is missing where Argo CD needs one.")
	DuplicateObject = refuse("duplicate-object", "Two objects have the same kind, namespace and name.")
	TooManyObjects  = warn("too-many-objects", "One Application holds so many objects that its syncs are slow and one bad disk holds up all the rest.")
	TooLargeToApply = warn("too-large-to-apply", "A Secret is too large for client-side apply, which copies it into an annotation of at most 256 KiB.")
	WaveHang        = warn("wave-can-hang", "A resource's sync-wave makes Argo CD wait for something that may never be healthy.")
	InvalidResource = refuse("invalid-resource", "An entry of resources is not a Kubernetes object.")
	InvalidPatch    = refuse("invalid-patch", "A patch is malformed or cannot be applied.")
	PatchNoMatch    = refuse("patch-matches-nothing", "A patch's target matches no object.")
	InvalidObject   = doubt("invalid-object", "A patched object or a resource has a value that the cluster refuses. Silence it only if yours is known to accept it.")
	UnknownInObject = doubt("unknown-object-field", "A patched object or a resource has a field that the cluster would drop. Silence it for a field newer than virtwave.")
	BrokenReference = doubt("broken-reference", "After a patch, an object refers to something that is not rendered. Silence it if the target exists already.")
	LostProtection  = refuse("lost-protection", "After a patch, Argo CD could delete something that holds data.")
	ForeignFile     = refuse("foreign-file", "A file that this spec did not generate is where its tree must go.")
	OrphanedTree    = warn("orphaned-tree", "A generated tree is left over from a spec that is gone or renders elsewhere.")
	WriteFailed     = refuse("write-failed", "The output could not be written.")
)
