package firstboot

import (
	"bytes"
	"encoding/xml"
	"strings"

	"github.com/vincent-petithory/dataurl"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/document"
	"virtwave.dev/virtwave/generator/internal/lazy"
)

// HostName is a name that first-boot data gives its guest.
type HostName struct {
	// Setting is what gives it, such as fqdn.
	Setting, Name string
	At            diag.Locator
}

// literalName leaves out whatever a shell, a template or Windows Setup fills in.
var literalName = lazy.Regexp(`^\w[\w.-]*$`)

func appendName(names []HostName, setting, name string, at diag.Locator) []HostName {
	if name = strings.TrimSpace(name); literalName().MatchString(name) {
		return append(names, HostName{setting, strings.ToLower(name), at})
	}
	return names
}

// HostNamesIn returns those of a cloud-config.
func HostNamesIn(config *document.Node) (names []HostName) {
	isPreserved := config.Has("preserve_hostname") && config.At("preserve_hostname").Plain() == true
	for _, entry := range config.Children {
		switch entry.Key {
		case "hostname", "fqdn", "set_hostname":
			if !isPreserved {
				names = appendName(names, entry.Key, entry.Text, entry)
			}
		case "runcmd", "bootcmd":
			for _, command := range entry.Items() {
				words := []string{command.Text}
				for _, word := range command.Items() {
					words = append(words, word.Text)
				}
				names = append(names, setByCommands(strings.Join(words, " "), command)...)
			}
		case "write_files":
			for _, file := range entry.Items() {
				if file.At("path").Text == hostnameFile && !file.Has("encoding") {
					names = appendName(names, hostnameFile, file.At("content").Text, file.At("content"))
				}
			}
		}
	}
	return names
}

const hostnameFile = "/etc/hostname"

var setsHostName = lazy.Regexp(`(?im)^\s*(?:sudo )?(hostnamectl|Rename-Computer) +(?:set-hostname|hostname|-NewName) +["']?([^\s"';]+)`)

func setByCommands(script string, at diag.Locator) (names []HostName) {
	for _, match := range setsHostName().FindAllStringSubmatch(script, -1) {
		names = appendName(names, match[1], match[2], at)
	}
	return names
}

// HostNames returns those of user data in any of its formats.
func (t Text) HostNames() (names []HostName) {
	if !isCloudConfig().Match(t.Content) && !isIgnition(t.Content) {
		return setByCommands(string(t.Content), t.At)
	}
	if !bytes.Contains(t.Content, []byte("hostname")) && !bytes.Contains(t.Content, []byte("fqdn")) {
		return nil
	}
	documents, _ := document.Parse(masked(t.Content), &document.Origin{}, &diag.List{})
	for _, config := range documents {
		names = append(names, HostNamesIn(config)...)
		for _, file := range config.At("storage", "files").Items() {
			if content, err := dataurl.DecodeString(file.At("contents", "source").Text); err == nil && file.At("path").Text == hostnameFile {
				names = appendName(names, hostnameFile, string(content.Data), nil)
			}
		}
	}
	for i := range names {
		names[i].At = t.At
	}
	return names
}

// ComputerName is the setting of an answer file that names its guest.
const ComputerName = "ComputerName"

// ComputerNames returns those of a Windows answer file.
func (t Text) ComputerNames() (names []HostName) {
	decoder := answerDecoder(t.Content)
	for token, err := decoder.Token(); err == nil; token, err = decoder.Token() {
		var name string
		element, isStart := token.(xml.StartElement)
		if isStart && element.Name.Local == ComputerName && decoder.DecodeElement(&name, &element) == nil {
			names = appendName(names, element.Name.Local, name, t.At)
		}
	}
	return names
}
