package scene

// The rules that a Finding can name. Reports carry them, so they never change.
const (
	RuleContainment    = "containment"
	RuleReachability   = "reachability"
	RuleKeys           = "keys"
	RuleTables         = "tables"
	RuleHints          = "hints"
	RuleHull           = "hull"
	RuleStructure      = "structure"
	RuleJoint          = "joint"
	RuleAngle          = "angle" // a limit beyond a full turn, which is what degrees in place of radians give
	RuleFixups         = "fixups"
	RuleAlignment      = "alignment"
	RuleRelativeArrays = "relative-arrays"
	RuleWrapper        = "wrapper"
)
