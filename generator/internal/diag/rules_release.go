package diag

// DependsOnRelease stands in for an error that is not certain for the spec's version. Its message names the releases.
var DependsOnRelease = warn("depends-on-release",
	"Some releases refuse this and others take it, and the spec does not say for certain which it meets.").
	holdsFor("the releases that its message names")
