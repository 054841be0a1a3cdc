package outline_test

import (
	"encoding/json"
	"testing"

	"github.com/google/go-cmp/cmp"

	"virtwave.dev/virtwave/generator/internal/outline"
)

var config = outline.Lazy(`
.pool: &pool {replicas: int, share: number}
name: string
port: int|string
fips: bool
free: any
publish: one of Internal External
tags: {"*": string, count: int}
disks: [{name!: string, count: int 1..9, size: quantity}]
compute: [{<<: *pool, zones: [string]}]
`)

func TestCheck(t *testing.T) {
	for document, want := range map[string][]string{
		`{"name": "a", "port": 1, "fips": null, "free": [{}], "tags": {"a": "b", "count": 1}}`: nil,
		`{"port": "http", "publish": "", "compute": [{"replicas": 2.0, "share": 1}]}`:          nil,

		`[]`:                                {"this cannot be a list; write a mapping"},
		`{".pool": {}}`:                     {".pool is no known field; write port"},
		`{"nam": "a", "fips": "yes"}`:       {"fips cannot be text; write true or false", "nam is no known field; write name"},
		`{"port": true}`:                    {"port cannot be true or false; write a whole number or text"},
		`{"publish": "internal"}`:           {"publish has an unknown value; write Internal"},
		`{"tags": {"a": 1}}`:                {"tags.a cannot be a whole number; write text"},
		`{"compute": [{}, {"zones": "a"}]}`: {"compute[1].zones cannot be text; write a list"},
		`{"compute": [{"replicas": 1.5}]}`:  {"compute[0].replicas cannot be a number; write a whole number"},

		`{"disks": [{"name": "a", "count": 9, "size": "2Gi"}]}`: nil,
		`{"disks": [{"count": 1}]}`:                             {"disks[0] lacks a required field; add name"},
		`{"disks": [{"nam": "a"}]}`:                             {"disks[0].nam is no known field; write name"},
		`{"disks": [{"name": "a", "count": 0}]}`:                {"disks[0].count is too small; write 1 or more"},
		`{"disks": [{"name": "a", "count": 10}]}`:               {"disks[0].count is too large; write 9 or less"},
		`{"disks": [{"name": "a", "size": "2GB"}]}`:             {"disks[0].size is not a quantity; write one such as 2Gi or 500m"},
	} {
		var value any
		if err := json.Unmarshal([]byte(document), &value); err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, problem := range config().Check(value) {
			got = append(got, problem.Message)
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%s (-want +got):\n%s", document, diff)
		}
	}
}

func TestProblemLeadsToItsValue(t *testing.T) {
	got := config().At("compute").Check([]any{map[string]any{"zone": 1}})
	want := []outline.Problem{{
		Fault: outline.UnknownField, Keys: []string{"0", "zone"}, Field: "[0].zone", Nearest: "zones",
		Message: "[0].zone is no known field; write zones",
	}}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	if len(config().At("compute", "replicas").Check("two")) != 1 {
		t.Error("At does not look through a list")
	}
}

func TestRespell(t *testing.T) {
	type fields = map[string]any
	value := fields{"HOSTS": []any{fields{"apiVips": 1}}, "name": 1, "Name": 2, "tags": fields{"Name": 3}, "Other": 4}
	outline.Lazy(`{name: string, hosts: [{apiVIPs: int}], tags: {"*": int}}`)().Respell(value)
	want := fields{"hosts": []any{fields{"apiVIPs": 1}}, "name": 1, "Name": 2, "tags": fields{"Name": 3}, "Other": 4}
	if diff := cmp.Diff(want, value); diff != "" {
		t.Error(diff)
	}
}
