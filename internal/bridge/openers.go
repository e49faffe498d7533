package bridge

import (
	"fmt"
	"sync"
	"time"

	"github.com/hkxkit/hkxkit"
)

// openerLife is long enough for a loop over many files to search for their compendium seldom,
// and short enough that a compendium which the user has just unpacked is seen.
const openerLife = time.Second

// openers keeps the last opener for a moment.
type openers struct {
	mutex   sync.Mutex
	last    *hkxkit.Opener
	options string
	expires time.Time
}

func (o *openers) get(options hkxkit.OpenOptions) (*hkxkit.Opener, error) {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	wanted := fmt.Sprintf("%q %q", options.Types, options.Names)
	if o.last != nil && o.options == wanted && time.Now().Before(o.expires) {
		return o.last, nil
	}
	fresh, err := hkxkit.NewOpener(options)
	if err != nil {
		return nil, err
	}
	o.last = fresh
	o.options = wanted
	o.expires = time.Now().Add(openerLife)
	return fresh, nil
}

// forget is for after a failure, whose remedy may be a file that the opener would not look for again.
func (o *openers) forget() {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	o.last = nil
}
