package firstboot

import (
	"encoding/base64"
	"slices"
	"strings"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/document"
	"virtwave.dev/virtwave/generator/internal/lazy"
)

var encodings = []string{"b64", "base64", "gz", "gzip", "gz+b64", "gz+base64", "gzip+b64", "gzip+base64", "text/plain"}

func (c checker) checkFile(file, config *document.Node) {
	if c.checkKeys(file, writeFileKeys) && !file.At("path").Present() {
		c.diags.Add(diag.CloudInitType, file, "this entry names no file; write {path: ..., content: ...}")
	}
	c.checkPermissions(file.At("permissions"))
	c.checkContent(file.At("content"), file.At("encoding"))
	c.checkOwner(file, config)
}

var (
	octalMode = lazy.Regexp(`^\s*(0o?)?[0-7]{1,6}\s*$`)
	// decimalMode matches the usual modes without their zero. It leaves out 420, which is 0644 in decimal.
	decimalMode = lazy.Regexp(`^([67][0-7][0-7]|400|440|444|500|550|555)$`)
)

func (c checker) checkPermissions(mode *document.Node) {
	switch {
	case mode.Kind == document.Int && !c.verbatim:
		c.diags.Add(diag.CloudInitType, mode, "a number loses its leading zero on the way; quote it, as in \"0644\"")
	case mode.Kind == document.Int && decimalMode().MatchString(mode.Text):
		c.diags.Add(diag.CloudInitType, mode,
			"without a leading zero this is decimal, and gives another mode; write it as in \"0644\"")
	case mode.Kind == document.String && !octalMode().MatchString(mode.Text):
		c.diags.Add(diag.CloudInitType, mode,
			"cloud-init reads only octal permissions, and would use 0644; write them as in \"0755\"")
	}
}

func (c checker) checkContent(content, encoding *document.Node) {
	name := strings.ToLower(strings.TrimSpace(encoding.Text))
	isBase64, isGzip := strings.HasSuffix(name, "64"), strings.HasPrefix(name, "gz")
	switch {
	case name != "" && !slices.Contains(encodings, name):
		c.diags.Add(diag.CloudInitKey, encoding, "cloud-init knows no such encoding, and would write the content as it stands; "+
			"write b64 or gz+b64, or remove it")
	case !content.Present() || content.Kind == document.Binary || !c.verbatim && content.IsRewritten():
	case content.Kind != document.String:
		c.diags.Add(diag.CloudInitType, content, "YAML reads this content as %s; start it with content: |", content.Kind)
	case isGzip && !isBase64:
		c.diags.Add(diag.CloudInitType, encoding, "text cannot be gzip; write gz+b64 if it is that in base64, or remove encoding")
	case isBase64:
		decoded, err := base64.StdEncoding.DecodeString(strings.Join(strings.Fields(content.Text), ""))
		if err != nil {
			c.diags.Add(diag.CloudInitType, content, "this is not base64, as its encoding says; encode it, or remove encoding")
		} else if isGzip && !strings.HasPrefix(string(decoded), gzipMagic) {
			c.diags.Add(diag.CloudInitType, encoding, "the content is base64 but not gzip; write b64")
		}
	}
}
