package diag

// Rules on what `virtwave import` is given. No spec can silence them, since none exists yet.
var (
	NothingToImport = refuse("nothing-to-import", "The given paths hold no VirtualMachine, disk, install config or MachineSet.")
	NotImported     = refuse("not-imported", "An object belongs in the spec, but no spec gives it back unchanged. The printed specs lack it.")
	LeftOut         = define(Rule{ID: "left-out", Severity: Warning, Doc: "A document is none of those that import carries, so the printed specs lack it."})
	MissingDisk     = define(Rule{ID: "missing-disk", Severity: Warning, Doc: "A VM attaches a DataVolume or claim that is not among the files."})
	SecretLeftOut   = define(Rule{ID: "secret-left-out", Severity: Note, Doc: "The spec has a name in place of an install config's password, whose value `virtwave installer --secrets` must be given."})
	ImportAdjusted  = define(Rule{ID: "import-adjusted", Severity: Warning, Doc: "import had to assume, drop or overrule something to make the spec render."})
)
