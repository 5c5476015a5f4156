package cmd

import (
	"encoding/json"
	"fmt"
	"io"
	"math"

	"genewren/hmm"
	"genewren/hmm/modelfile"
)

// writeFitSummary writes the figures by which to choose among models. One that is not finite is null.
func writeFitSummary(w io.Writer, fit *hmm.Fit) error {
	finite := func(x float64) *float64 {
		if math.IsInf(x, 0) || math.IsNaN(x) {
			return nil
		}
		return &x
	}
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(struct {
		LogLikelihood *float64 `json:"log_likelihood"`
		Iterations    int      `json:"iterations"`
		Converged     bool     `json:"converged"`
		Parameters    int      `json:"parameters"`
		Observations  int      `json:"observations"`
		AIC           *float64 `json:"aic"`
		BIC           *float64 `json:"bic"`
	}{finite(fit.LogLikelihood), fit.Iterations, fit.Converged, fit.Parameters, fit.Observations, finite(fit.AIC()), finite(fit.BIC())})
}

func (h *hmmRun) warnOfUnreached(fit *hmm.Fit) {
	const leastVisits = 0.01 // expected positions; far below one, and far above rounding
	var unreached []string
	for k, visits := range fit.Visits {
		if visits < leastVisits {
			unreached = append(unreached, h.model.StateNames[k])
		}
	}
	if len(unreached) == 1 {
		h.warn(fmt.Sprintf("training never reached the state %s, so its values say nothing about the data", unreached[0]))
	} else if len(unreached) > 1 {
		h.warn(fmt.Sprintf("training never reached %d states (%s), so their values say nothing about the data", len(unreached), modelfile.List(unreached)))
	}
}
