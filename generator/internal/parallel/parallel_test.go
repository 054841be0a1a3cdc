package parallel

import (
	"errors"
	"slices"
	"testing"
)

func TestEachVisitsEveryIndexOnce(t *testing.T) {
	visits := make([]int, 1000)
	err := Each(len(visits), func(i int) error {
		visits[i]++
		return nil
	})
	if err != nil || slices.Min(visits) != 1 || slices.Max(visits) != 1 {
		t.Errorf("error %v, and from %d to %d visits", err, slices.Min(visits), slices.Max(visits))
	}
}

func TestAWorkersErrorIsReturned(t *testing.T) {
	want := errors.New("no space")
	if got := Each(100, func(i int) error { return map[int]error{57: want}[i] }); !errors.Is(got, want) {
		t.Errorf("got %v", got)
	}
}

func TestAWorkersPanicReachesTheCaller(t *testing.T) {
	for name, each := range map[string]Progress{"plain": nil, "with progress": func(string, int, int) {}} {
		t.Run(name, func(t *testing.T) {
			defer func() {
				if got := recover(); got != "bug" {
					t.Errorf("recovered %v", got)
				}
			}()
			_ = each.Each("step", 100, func(int) error { panic("bug") })
		})
	}
}
