package main

import (
	"os/exec"
	"testing"
)

// Each table fails if a cost differs from its rival's, so running them is a test against outside code.
func TestEveryRivalAgrees(t *testing.T) {
	if _, err := exec.LookPath("g++"); err != nil {
		t.Skip("the rival needs g++")
	}
	*rounds = 1
	a, err := plans[0].generate(0)
	if err != nil {
		t.Fatal(err)
	}
	for _, table := range []func([]*arena) error{race, everyday, repeated, plain, everyKind} {
		if err := table([]*arena{a}); err != nil {
			t.Error(err)
		}
	}
}

func TestADifferentCostFailsTheRun(t *testing.T) {
	answering := func(cost float64) entrant {
		return func() (result, error) { return result{costs: []float64{3, cost}}, nil }
	}
	if _, err := compare(1, answering(5), answering(6)); err == nil {
		t.Error("5 passed for 6")
	}
}
