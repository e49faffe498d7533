package viewer

import (
	"cmp"
	"encoding/json"
	"net/http"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/hkxkit/hkxkit"
	"github.com/hkxkit/hkxkit/internal/base/parallel"
)

const (
	// keptFacts is enough for the three games, so that only the first search has to read their files.
	keptFacts = 150_000
	// findReportEvery is how often a long search sends what it has found.
	findReportEvery = 400 * time.Millisecond
)

// matches is one line of a search's answer.
type matches struct {
	Found      []string `json:"found"` // since the line before
	Done       int      `json:"done"`
	Total      int      `json:"total"`
	Unreadable int      `json:"unreadable"`
}

// findStream sends a search's matches as lines of JSON. The last has Done equal to Total.
type findStream struct {
	w       http.ResponseWriter
	mutex   sync.Mutex
	pending matches
	sent    time.Time
}

func (f *findStream) add(name string, matched bool, err error) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	f.pending.Done++
	if err != nil {
		f.pending.Unreadable++
	}
	if matched {
		f.pending.Found = append(f.pending.Found, name)
	}
	if time.Since(f.sent) > findReportEvery {
		f.send()
	}
}

func (f *findStream) send() {
	f.pending.Found = orEmpty(f.pending.Found)
	// These fail only when the page has gone, which also ends the search.
	_ = json.NewEncoder(f.w).Encode(f.pending)
	_ = http.NewResponseController(f.w).Flush()
	f.pending.Found = nil
	f.sent = time.Now()
}

// serveFind tests the listed files against the conditions of hkx find. Words narrow the search to names that hold them all.
func (s *Server) serveFind(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Type", "application/x-ndjson")
	query := r.URL.Query()
	conditions, err := hkxkit.ParseConditions(query["condition"]...)
	if err != nil {
		_ = json.NewEncoder(w).Encode(failure{Error: err.Error()})
		return
	}
	listed, _ := s.catalog.snapshot()
	var candidates []int
	for i, name := range listed.names {
		if holdsAll(name, query["word"]) && conditions.MatchName(listed.places[i].searchName()) {
			candidates = append(candidates, i)
		}
	}

	stream := &findStream{w: w, pending: matches{Total: len(candidates)}, sent: time.Now()}
	err = parallel.Each(r.Context(), runtime.GOMAXPROCS(0), slices.Values(candidates), func(i int) error {
		matched, err := s.matches(conditions, version{place: listed.places[i], stamp: listed.stamps[i]})
		stream.add(listed.names[i], matched, err)
		return nil
	})
	if err == nil {
		stream.send()
	}
}

func holdsAll(name string, words []string) bool {
	name = strings.ToLower(name)
	return !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(name, strings.ToLower(word)) })
}

// searchName is the name that hkx find would test.
func (p place) searchName() string { return cmp.Or(p.name, p.root.name) }

func (s *Server) matches(conditions hkxkit.Conditions, file version) (bool, error) {
	if !conditions.NeedsFile() {
		return true, nil
	}
	facts, kept := s.facts.recall(file)
	if !kept {
		opened, err := s.reader.Load().open(file.place)
		if err != nil {
			return false, err
		}
		facts = opened.Facts()
		s.facts.keep(file, facts)
	}
	return conditions.MatchFacts(file.place.searchName(), facts), nil
}
