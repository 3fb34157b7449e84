package astar

import (
	"errors"
	"math"

	"github.com/overland/overland/internal/model"
)

// A basket is so many units of each resource, bought at one price.
type basket [model.MaxResources]float64

const (
	mostCharts = 32
	// In a trial the search may make a label for every so many cells of the newer chart, times the number
	// drawn: late ones raise the bound by little, so it is then better to search on than to draw more.
	cellsPerLabel, mostTrialGrowth = 64, 8
)

// errSettled ends a survey that has answered the problem on its way.
var errSettled = errors.New("settled")

// maySurvey reports whether the problem is one to take a survey for, and has none of its own yet.
func (s *Searcher) maySurvey() bool {
	// The blocks of a long thin map are mostly empty.
	_, places := newLayout(s.Width, s.Height)
	return len(s.Goals) > 0 && len(s.Rules.Resources) > 0 && len(s.Rules.Actions) <= mostActions && places <= 4*int64(len(s.Cells))+1<<16 &&
		(!s.survey.taken() || s.survey.top != s.top)
}

// takeSurvey draws charts, and looks for the prices at which their bound is highest.
func (s *Searcher) takeSurvey() error {
	v := &s.survey
	if !model.Covers(s.top[:], s.Keep[:]) {
		s.tree.Reset()
		return errSettled
	}
	if !v.prepare(s.Problem, &s.top) {
		return nil
	}
	// Enough to spend on each cell of a straight route is likely to be more than is wanted.
	// The others can stand in for one another, so their prices first rise together.
	var scarce basket
	priced, largest := make([]int, 0, model.MaxResources), 0.0
	for r := range s.Rules.Resources {
		if v.mostPrice[r]*float64(v.top[r]) > 2*v.cheapest {
			if priced = append(priced, r); int(s.Start.Left[r]) < s.Width+s.Height {
				scarce[r] = float64(s.Start.Left[r] + 1)
				largest = max(largest, scarce[r])
			}
		}
	}
	for r, amount := range scarce {
		if amount > 0 {
			scarce[r] = math.Round(largest / amount)
		}
	}
	if err := s.haggle(&scarce, true); err != nil || len(priced) == 1 && largest > 0 {
		return err
	}
	for _, r := range priced {
		var one basket
		one[r] = 1
		if err := s.haggle(&one, false); err != nil {
			return err
		}
	}
	return nil
}

// openBargain works out what there is to spare of a basket, and what it may be worth.
func (s *Searcher) openBargain(goods *basket) bargain {
	v := &s.survey
	b := bargain{ceiling: 2 * v.longestRoute()}
	for r, units := range goods {
		if units > 0 {
			b.spare += float64(units * float64(s.Start.Left[r]-s.Keep[r]))
			b.ceiling = min(b.ceiling, v.mostPrice[r]/units)
		}
	}
	for _, t := range s.bound.tariffs {
		if units := goods[t.resource]; units > 0 {
			b.base = max(b.base, t.credit/units)
		}
	}
	if *goods != (basket{}) {
		b.opening = min(max(1.25*b.base, v.cheapest), b.ceiling)
	}
	return b
}

// haggle looks for the best price of a basket: from the opening price or, if it is one resource, the one asked so far.
// At the best price there are often routes that tie, of which some spend too much and some too little. Charts
// at a nudge above and below it tell them apart, which leads the search straight to one that fits.
func (s *Searcher) haggle(goods *basket, first bool) error {
	v, b := &s.survey, s.openBargain(goods)
	// A nudge may lower the bound by less than rounding up gives back.
	nudge := 1 / (4 * (math.Abs(b.spare) + 1))
	if !s.Whole {
		nudge *= min(v.cheapest, b.ceiling) / (1 << 20)
	}
	price := b.opening
	for r, units := range goods {
		if units > 0 && !first {
			price = v.asking[r]
		}
	}
	for v.charted < mostCharts {
		asked := min(price+nudge, b.ceiling)
		if price == 0 && !b.anyLavish {
			asked = 0
		}
		spent, err := s.ask(goods, asked, false)
		if err != nil {
			return err
		}
		q := quote{price, v.atStart(&v.chart) - float64(asked*(spent-b.spare)), spent}
		if b.ties(q, v.cheapest/100) && price > 0 {
			_, err = s.ask(goods, max(0, price-nudge), true)
			return err
		}
		if b.isOver(q) {
			return nil
		}
		price = min(b.counter(q), b.ceiling)
	}
	return nil
}

// ask draws a chart with a new price for a basket. If that is about as good as the other, the search gets a short trial.
func (s *Searcher) ask(goods *basket, price float64, keepNewer bool) (spent float64, err error) {
	v := &s.survey
	for r, units := range goods {
		if units > 0 {
			v.asking[r] = price * units
		}
	}
	before := s.Work
	spent, possible, err := v.redraw(goods, keepNewer)
	switch {
	case err != nil:
		return 0, err
	case !possible:
		s.tree.Reset()
		return 0, errSettled
	case s.Eager || v.charted > 1 && v.atStart(&v.chart) < v.atStart(&v.other)-v.cheapest/2:
		return spent, nil
	}
	trial := s.exactPass()
	trial.mostLabels = min(v.charted, mostTrialGrowth)*len(v.opened)*(blockCells/cellsPerLabel) + 8*(s.Width+s.Height)
	trial.mostWork, trial.workBefore = 2*float64(s.Work-before), s.Work
	switch err := s.run(trial); {
	case err == nil:
		return 0, errSettled
	case errors.Is(err, errOutgrown):
		return spent, nil
	default:
		return 0, err
	}
}
