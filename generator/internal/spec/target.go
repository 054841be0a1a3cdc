package spec

// Fleet holds the fields of a Workload that spread it over several clusters.
type Fleet struct{}

// Targeted says which of a Workload's targets this is.
type Targeted struct{}
