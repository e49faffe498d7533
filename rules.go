package hkxkit

import "github.com/hkxkit/hkxkit/internal/scene"

// The rules that a Finding can name.
const (
	RuleContainment    = scene.RuleContainment    // every box holds what lies below it
	RuleReachability   = scene.RuleReachability   // a tree leads once to each of its triangles or children
	RuleKeys           = scene.RuleKeys           // the numbers that name a mesh's triangles are counted right
	RuleTables         = scene.RuleTables         // ranges, counts and flags agree with what they describe
	RuleHints          = scene.RuleHints          // what a mesh calls flat or interior is so
	RuleHull           = scene.RuleHull           // a hull's planes and faces fit its vertices
	RuleStructure      = scene.RuleStructure      // a shape can be decoded
	RuleJoint          = scene.RuleJoint          // a joint has sound bodies, axes and limits
	RuleAngle          = scene.RuleAngle          // no limit goes beyond a full turn
	RuleFixups         = scene.RuleFixups         // the container's links agree with its classes
	RuleAlignment      = scene.RuleAlignment      // objects start where the engine expects
	RuleRelativeArrays = scene.RuleRelativeArrays // a convex shape's arrays lie close behind it
	RuleWrapper        = scene.RuleWrapper        // Ubisoft's header has the right size
)
