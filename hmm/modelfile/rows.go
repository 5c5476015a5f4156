package modelfile

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// nameList is the states or the symbols of a model.
type nameList struct {
	each   string // "state" or "symbol"
	names  []string
	places map[string]int
}

func newNameList(each string, names []string) nameList {
	l := nameList{each, names, map[string]int{}}
	for i, name := range names {
		l.places[name] = i
	}
	return l
}

func rowName(key string, k int, states nameList) string {
	return fmt.Sprintf("%s row %d (%s)", key, k+1, states.names[k])
}

// items splits a list with an item for each name, or an object whose keys are some
// of the names. It returns the items' places among the names, in ascending order.
func (f *fields) items(field string, text json.RawMessage, of nameList, what string) (places []int, items []json.RawMessage) {
	switch {
	case f.err != nil:
	case text[0] == '[':
		if f.err = json.Unmarshal(text, &items); len(items) != len(of.names) {
			f.failf(field, "expected %d %s, one for each %s, but found %d", len(of.names), what, of.each, len(items))
		}
		for i := range items {
			places = append(places, i)
		}
	case text[0] == '{':
		o, err := membersOf(text)
		if err != nil {
			f.failf(field, "%v", err)
		}
		for _, key := range o.keys {
			place, known := of.places[key]
			if places = append(places, place); !known {
				f.failf(field, "%.40q is not a %s of the model (%s)", key, of.each, List(of.names))
			}
		}
		slices.Sort(places)
		for _, place := range places {
			items = append(items, o.values[of.names[place]])
		}
	default:
		f.failf(field, "expected a list of %d %s, one for each %s, but found %s", len(of.names), what, of.each, shown(f.decode(text)))
	}
	if f.err != nil {
		return nil, nil
	}
	return places, items
}

// everyItem is items for a key that may leave out no state.
func (f *fields) everyItem(key string, states nameList, what string) []json.RawMessage {
	places, items := f.items(key, f.raw(key), states, what)
	for k, name := range states.names {
		if k >= len(places) || places[k] != k {
			hint := ""
			if key == "transition" {
				hint = fmt.Sprintf("; for a state that is never left, write %[1]q: {%[1]q: 1}", name)
			}
			f.failf(key, "the state %q is missing%s", name, hint)
			return nil
		}
	}
	return items
}

// wholeRow is distribution with 0 for the names that are left out.
func (f *fields) wholeRow(field string, text json.RawMessage, of nameList) []float64 {
	places, probabilities := f.distribution(field, text, of)
	if f.err != nil {
		return nil
	}
	row := make([]float64, len(of.names))
	for i, p := range probabilities {
		row[places[i]] = p
	}
	return row
}

// bounded reads the number at a place of a row.
func (f *fields) bounded(field string, place int, item json.RawMessage, least, most float64) float64 {
	value, err := strconv.ParseFloat(string(item), 64)
	if err != nil {
		value = f.number(field, f.decode(item))
	}
	if value < least || value > most {
		f.failf(field, "item %d is %s, but must be from %g to %g", place+1, shown(f.decode(item)), least, most)
	}
	return value
}

// How far the sum of a row may be from 1.
const (
	exactSum     = 1e-12 // left as it is, so that a written model reads back to the bit
	leastSlack   = 1e-6  // single precision, from other programs
	largestSlack = 0.025 // 64 times 0.016 is 1.024
)

// distribution returns probabilities and their ascending places among the names.
func (f *fields) distribution(field string, text json.RawMessage, of nameList) (places []int, row []float64) {
	places, items := f.items(field, text, of, "probabilities")
	sum, slack := 0.0, 0.0
	for i, item := range items {
		row = append(row, f.bounded(field, places[i], item, 0, 1+leastSlack))
		sum += row[i]
		slack += typedRounding(string(item))
	}
	// Strictly less: 0.95 and 0.04 are a slip, not two numbers that ended in 5.
	if off := math.Abs(sum - 1); off > max(leastSlack, min(slack*(1-1e-6), largestSlack)) {
		f.failf(field, "the probabilities sum to %.10g, not 1", sum)
	} else if off > exactSum {
		for i := range row {
			row[i] /= sum
		}
	}
	return places, row
}

// typedRounding returns half a unit in the last place of a number. One typed
// with fewer than two decimals is taken to be exact.
func typedRounding(typed string) float64 {
	mantissa, power, _ := strings.Cut(strings.ToLower(typed), "e")
	_, decimals, _ := strings.Cut(mantissa, ".")
	exponent, _ := strconv.Atoi(power)
	if places := len(decimals) - exponent; places >= 2 {
		return math.Pow10(-places) / 2
	}
	return 0
}
