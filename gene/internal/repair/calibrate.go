package repair

import "math"

// calibrate returns the probability of a repaired gene. The finder's own is too high, as the edits were chosen to make it look like a gene.
func calibrate(probability, support float64, bases int) float64 {
	const sure = 1e-4
	p := min(max(probability, sure), 1-sure)
	return 1 / (1 + math.Exp(-(calibrationBase + calibrationFinder*math.Log(p/(1-p)) + calibrationSupport*support + calibrationLength*math.Log(float64(bases)/3))))
}
