package main

import (
	"flag"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"virtwave.dev/virtwave/generator"
)

var record = flag.String("record", "", "write today's interface to this `file`, to pin a release")

// TestReleasedInterfaceIsKept requires every line of each release's interface.txt to be true of today's code.
func TestReleasedInterfaceIsKept(t *testing.T) {
	today := slices.Concat(exportedAPI(t, "generator"), exportedAPI(t, "schemas"), commandLine(rootCommand()), ids(t))
	slices.Sort(today)
	if *record != "" {
		if err := os.WriteFile(*record, []byte(strings.Join(today, "\n")+"\n"), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	releases, _ := filepath.Glob("../../fixtures/released/*/interface.txt")
	if len(releases) == 0 {
		t.Fatal("no release is pinned")
	}
	for _, release := range releases {
		for line := range strings.Lines(readText(t, release)) {
			if _, isKept := slices.BinarySearch(today, strings.TrimSpace(line)); !isKept {
				t.Errorf("%s promises: %s", release, line)
			}
		}
	}
}

func readText(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// exportedAPI gives a line to each function, method, type, field, JSON key, constant and variable of a package.
func exportedAPI(t *testing.T, pkg string) (lines []string) {
	t.Helper()
	names, _ := filepath.Glob(filepath.Join("../..", pkg, "*.go"))
	for _, name := range slices.DeleteFunc(names, func(name string) bool { return strings.HasSuffix(name, "_test.go") }) {
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, 0)
		if err != nil {
			t.Fatal(err)
		}
		ast.FileExports(file)
		ast.Inspect(file, func(n ast.Node) bool {
			switch n := n.(type) {
			case *ast.FuncDecl:
				lines = append(lines, "func "+pkg+"."+receiver(n)+n.Name.Name+typeList(n.Type.Params)+typeList(n.Type.Results))
			case *ast.TypeSpec:
				lines = append(lines, typeLines(pkg+"."+n.Name.Name, n.Type)...)
			case *ast.ValueSpec:
				lines = append(lines, "value "+pkg+"."+n.Names[0].Name)
			default:
				return true
			}
			return false
		})
	}
	return lines
}

func receiver(function *ast.FuncDecl) string {
	if function.Recv == nil {
		return ""
	}
	return typeList(function.Recv) + "."
}

// typeList leaves out the names, which no caller depends on.
func typeList(fields *ast.FieldList) string {
	if fields == nil {
		return ""
	}
	var list []string
	for _, field := range fields.List {
		list = append(list, slices.Repeat([]string{types.ExprString(field.Type)}, max(1, len(field.Names)))...)
	}
	return "(" + strings.Join(list, ", ") + ")"
}

func typeLines(name string, definition ast.Expr) []string {
	structure, isStruct := definition.(*ast.StructType)
	if !isStruct {
		return []string{"type " + name + " " + types.ExprString(definition)}
	}
	lines := []string{"type " + name + " struct"}
	for _, field := range structure.Fields.List {
		for _, fieldName := range field.Names {
			lines = append(lines, "field "+name+"."+fieldName.Name+" "+types.ExprString(field.Type))
		}
		if field.Tag == nil {
			continue
		}
		if key := reflect.StructTag(strings.Trim(field.Tag.Value, "`")).Get("json"); key != "-" {
			lines = append(lines, "json "+name+" "+key)
		}
	}
	return lines
}

// commandLine gives a line to each command, flag, short flag, default and value out of a fixed set.
func commandLine(command *cobra.Command) []string {
	lines := []string{"command " + command.CommandPath()}
	command.LocalFlags().VisitAll(func(f *pflag.Flag) {
		line := "flag " + command.CommandPath() + " --" + f.Name
		lines = append(lines, line+" default="+f.DefValue)
		if f.Shorthand != "" {
			lines = append(lines, line+" -"+f.Shorthand)
		}
		if values, isChoice := f.Value.(*choice); isChoice {
			for _, value := range values.allowed {
				lines = append(lines, line+" "+value)
			}
		}
	})
	for _, child := range command.Commands() {
		lines = append(lines, commandLine(child)...)
	}
	return lines
}

// ids gives a line to each rule, effect, hook and plugin parameter.
func ids(t *testing.T) (lines []string) {
	t.Helper()
	for _, topic := range generator.ExplainTopics("") {
		if !strings.Contains(topic, ".") {
			lines = append(lines, "rule "+topic)
		}
	}
	for _, effect := range generator.Effects() {
		lines = append(lines, "effect "+effect)
	}
	hooks := readText(t, "../../.pre-commit-hooks.yaml")
	for _, match := range regexp.MustCompile(`(?m)^- id: (.+)$`).FindAllStringSubmatch(hooks, -1) {
		lines = append(lines, "hook "+match[1])
	}
	parameters, err := pluginParameters()
	if err != nil {
		t.Fatal(err)
	}
	for name := range parameters {
		lines = append(lines, "parameter "+name)
	}
	return lines
}
