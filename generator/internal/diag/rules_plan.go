package diag

// Rules on the two sides of a plan.
var (
	NothingToCompare = refuse("nothing-to-compare", "One side of a plan does not say what is on the cluster: a spec cannot be built, or a tree holds only its root Application.")
	DoubtfulBase     = define(Rule{ID: "doubtful-base", Severity: Warning, Doc: "The old side of a plan is empty or has errors, so the plan may miss or misjudge a change."})
	UnreadableBase   = refuse("unreadable-base", "The revision given to plan --base cannot be read from git.")
)
