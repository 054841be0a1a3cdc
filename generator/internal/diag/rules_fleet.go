package diag

// The rules on what several specs, targets or VMs share.
var (
	PatchOverrides = warn("patch-overrides-field", "A patch changes or removes a value that a field of the spec sets, so that field has no effect.")
	InvalidTarget  = refuse("invalid-target", "A Workload's targets are none, or one holds a field of the whole spec, or two would put the same VMs in one place.")
	UnknownTarget  = refuse("unknown-target", "The target that is picked does not exist, or a stream needs one and none is picked.")
	NoTargetHere   = warn("no-target-here", "A Cluster lists a Workload none of whose targets names it.")
	OnlyDescribed  = note("only-described", "With managed: false, a Cluster's resources say what is there, and are not delivered.")
	ReplacedList   = note("replaced-list", "A list of resources or patches takes the place of inherited ones. Maps would merge.")
)
