package firstboot

import (
	"bytes"
	"encoding/xml"
	"errors"
	"io"

	"virtwave.dev/virtwave/generator/internal/diag"
)

// CheckAnswerFile checks a Windows answer file in UTF-8, which messages call by the given name.
func (t Text) CheckAnswerFile(name string, diags *diag.List) {
	if t.Content = masked(t.Content); startsWithMask(t.Content) {
		return
	}
	decoder, root := answerDecoder(t.Content), ""
	token, err := decoder.Token()
	for ; err == nil; token, err = decoder.Token() {
		if element, ok := token.(xml.StartElement); ok && root == "" {
			root = element.Name.Local
		}
	}
	switch line, _ := decoder.InputPos(); {
	case root == "" || !errors.Is(err, io.EOF):
		diags.Add(diag.InvalidSysprep, t.At, "%s is not well-formed XML in UTF-8 at line %d; correct it", name, line)
	case root != "unattend":
		diags.Add(diag.InvalidSysprep, t.At, "%s is no answer file; put its settings inside <unattend>", name)
	}
}

func answerDecoder(content []byte) *xml.Decoder {
	decoder := xml.NewDecoder(bytes.NewReader(content))
	// The declaration may still name the encoding that the file was read from.
	decoder.CharsetReader = func(_ string, text io.Reader) (io.Reader, error) { return text, nil }
	return decoder
}
