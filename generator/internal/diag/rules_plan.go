package diag

// Rules on the two sides of a plan, and on what accepts its changes.
var (
	NothingToCompare = refuse("nothing-to-compare", "One side of a plan does not say what is on the cluster: a spec cannot be built, or a tree holds only its root Application.")
	DoubtfulBase     = define(Rule{ID: "doubtful-base", Severity: Warning, Doc: "The old side of a plan is empty or has errors, so the plan may miss or misjudge a change."})
	InvalidAccept    = refuse("invalid-accept", "A line of accept does not name one effect on one object.")
	UnusedAccept     = define(Rule{ID: "unused-accept", Severity: Warning, Doc: "A new line of accept fits no change of the plan, or several objects."})
	UnreadableBase   = refuse("unreadable-base", "The revision given to plan --base cannot be read from git.")
)
