package diag

// The rules on vmsFrom and vars.
var (
	InvalidCSV = refuse("invalid-csv",
		"A file under vmsFrom has no header, lacks or repeats a column, or has a row whose cells cannot be told apart or that repeats a name.")
	NoRows = silenceable("no-rows",
		"A file under vmsFrom gives no VM, as after a failed export. Silence it if all its VMs are meant to go.")
	TotalsRow       = silenceable("totals-row", "The last row of a CSV file is named like a sum of the others. Silence it if that is a VM.")
	RowAboveHeader  = warn("row-above-header", "What stands above the header of a CSV file is taken for its title, but looks like a VM.")
	UnknownVariable = refuse("unknown-variable", "A VM with vars refers to a variable that it does not have.")
	InvalidVariable = refuse("invalid-variable",
		"A variable's name cannot be referred to, or its value cannot be written as text where it is used.")
	Unexpanded = note("unexpanded-variable",
		"${vm.name} or ${vars.NAME} stays as it is written, since the VM has no vars or the field takes no variables. So does any other ${vm.NAME}.")
	SharedHostname     = note("shared-hostname", "First-boot data gives several VMs one host name.")
	SharedComputerName = warn("shared-computer-name",
		"The Windows VMs of a group get one computer name, so only one of them can join a domain or be found by it.")
)
