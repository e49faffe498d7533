package decompose

import (
	"context"
	"math"
	"slices"
)

const (
	// roundShare is the share of the surplus groups that one round of merging takes away.
	roundShare = 1.0 / 6
	// choice is how many pairs a round looks at for each union, since some of them share a group.
	choice = 2
	// strangerShare of the smaller hull's cost is added for joining two objects, which may differ in their surfaces.
	strangerShare = 0.25
	// Among more than manyGroups, shells are blurred by a share of their stoutness, and their overlaps count twice.
	manyGroups = 200
	mergeBlur  = 0.03
)

// group is the pieces that will share one hull.
type group struct {
	number     int
	pieces     []*piece
	object     int
	shell      shell
	blocked    []int32 // the places in passages
	mergedInto *group
}

// current returns the group that this one has become part of.
func (g *group) current() *group {
	for g.mergedInto != nil {
		g = g.mergedInto
	}
	return g
}

// objects returns the group's own object, and then the others that have faces in it.
func (g *group) objects() []int {
	var others []int
	for _, p := range g.pieces {
		others = append(others, p.objects...)
	}
	slices.Sort(others)
	others = slices.DeleteFunc(slices.Compact(others), func(object int) bool { return object == g.object })
	return append([]int{g.object}, others...)
}

func totalCost(groups []*group) (total float64) {
	for _, g := range groups {
		total += g.shell.cost
	}
	return total
}

// pair is two groups, the older one first.
type pair struct{ a, b *group }

func pairOf(a, b *group) pair {
	if a.number > b.number {
		return pair{b, a}
	}
	return pair{a, b}
}

// union is two groups as one, and what joining them costs.
type union struct {
	pair
	joined *group
	loss   float64
	toll   float64 // the part of the loss that is for blocking more of the passages
}

// merger joins groups in rounds. Each round weighs the pairs of neighbours, and joins those that lose least.
type merger struct {
	*model
	groups  []*group
	made    int // groups so far
	weights map[pair]weight
	first   int // the number of pieces
}

// merge joins pieces until there are few enough groups, and each earns its place.
func (m *model) merge(ctx context.Context, pieces []*piece) ([]*group, error) {
	g := &merger{model: m, made: len(pieces), first: len(pieces)}
	for i, p := range pieces {
		g.groups = append(g.groups, &group{number: i, pieces: []*piece{p}, object: p.objects[0], shell: p.shell, blocked: m.passages.blockedBy(p.shell)})
	}
	if m.MaxError > 0 {
		g.mergeDownTo(ctx, 1, g.staysWithinError)
	}
	g.mergeDownTo(ctx, m.MaxHulls, func(union) bool { return true })
	if m.MaxError == 0 {
		total := totalCost(g.groups)
		g.mergeDownTo(ctx, 1, func(u union) bool {
			return u.a.object == u.b.object && !m.isWorthAHull(u.loss, u.joined.shell.cost, total)
		})
	}
	return g.groups, ctx.Err()
}

func (g *merger) staysWithinError(u union) bool {
	if u.a.object != u.b.object && len(g.groups) <= g.MaxHulls {
		return false
	}
	if u.toll > 0 {
		return false
	}
	var fitting []shell
	for _, member := range []*group{u.a, u.b} {
		// At this stage, every group of several pieces has passed this test.
		if len(member.pieces) > 1 {
			fitting = append(fitting, member.shell)
		}
	}
	return g.fits(u.joined.shell, slices.Concat(u.a.pieces, u.b.pieces), fitting...)
}

// mergeDownTo makes the unions that are allowed, until there are that few groups or no such unions.
func (g *merger) mergeDownTo(ctx context.Context, count int, allows func(union) bool) {
	refused := map[pair]bool{}
	for len(g.groups) > count && ctx.Err() == nil {
		g.report(ctx)
		pairs := slices.DeleteFunc(g.neighbours(), func(p pair) bool { return refused[p] })
		if len(pairs) == 0 {
			return
		}
		quota := int(math.Ceil(roundShare * float64(len(g.groups)-count)))
		g.sortByLoss(ctx, pairs, choice*quota)
		g.joinCheapest(ctx, pairs, quota, func(u union) bool {
			refused[u.pair] = !allows(u)
			return !refused[u.pair]
		})
	}
}

func (g *merger) report(ctx context.Context) {
	if g.first > g.MaxHulls {
		merging.report(ctx, min(float64(g.first-len(g.groups))/float64(g.first-g.MaxHulls), 1))
	}
}

// joinCheapest makes up to quota unions. It weighs a pair again if one of the two has grown meanwhile,
// and leaves it for the next round if it has become dearer than the others.
func (g *merger) joinCheapest(ctx context.Context, pairs []pair, quota int, allows func(union) bool) {
	var made []*group
	reach := min(choice*quota, len(pairs)) - 1
	for i := 0; i <= reach && len(made) < quota && ctx.Err() == nil; i++ {
		now := pairOf(pairs[i].a.current(), pairs[i].b.current())
		if now.a == now.b {
			continue
		}
		u := g.withToll(g.unite(now))
		if now != pairs[i] && u.loss > g.weights[pairs[reach]].loss {
			continue
		}
		if !allows(u) {
			reach = min(reach+1, len(pairs)-1)
			continue
		}
		u.joined.number = g.made
		u.joined.pieces = slices.Concat(u.a.pieces, u.b.pieces)
		u.a.mergedInto = u.joined
		u.b.mergedInto = u.joined
		g.made++
		made = append(made, u.joined)
	}
	g.groups = slices.DeleteFunc(append(g.groups, made...), func(old *group) bool { return old.mergedInto != nil })
}
