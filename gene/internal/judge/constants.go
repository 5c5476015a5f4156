package judge

// shadowShare is the share of a partial gene that a rival must cover to exclude it; chosen.
const shadowShare = 0.8

// A sure candidate has more than these. Both were chosen.
const (
	sureLogOdds = 15
	sureBases   = 600
)
