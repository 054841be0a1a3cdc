// Package schemas embeds the JSON Schema of both kinds, which `make golden` generates from the Go types.
package schemas

import _ "embed"

//go:embed virtwave.schema.json
var schema string

// JSON returns the schema.
func JSON() string { return schema }
