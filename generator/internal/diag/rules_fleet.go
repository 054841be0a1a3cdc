package diag

// The rules on what several specs, targets or VMs share.
var (
	ReplacedList = note("replaced-list", "A list of resources or patches takes the place of inherited ones. Maps would merge.")
)
