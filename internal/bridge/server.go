// Package bridge serves the library to the Python package, over standard input and output.
// The two are always shipped together, so what they say to each other is no promise to anyone else.
package bridge

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"sync"
	"time"

	"github.com/hkxkit/hkxkit"
)

// request is a call, or the cancellation of one.
type request struct {
	ID        int
	Method    string
	Arguments json.RawMessage
	Progress  bool  // send news of the work
	Release   []int // handles that Python has dropped
	Cancel    int   // the ID of an earlier call
}

// reply is the end of a call, or news of it.
type reply struct {
	ID       int      `json:"id"`
	Result   any      `json:"result,omitempty"`
	Failure  *failure `json:"failure,omitempty"`
	Progress any      `json:"progress,omitempty"`
}

type server struct {
	handles handles
	openers openers
	running sync.Map // from a call's ID to its context.CancelFunc

	writing sync.Mutex
	out     *bufio.Writer
}

// Serve answers calls, each in a goroutine of its own, until the input ends. It then cancels those that are still running.
func Serve(ctx context.Context, in io.Reader, out io.Writer) error {
	s := &server{out: bufio.NewWriter(out)}
	var calls sync.WaitGroup
	defer calls.Wait()
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	buffered := bufio.NewReader(in)
	for {
		received, err := readMessage(buffered)
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		var r request
		if err := json.Unmarshal(received.header, &r); err != nil {
			return err
		}
		if r.Cancel != 0 {
			s.cancel(r.Cancel)
			continue
		}
		s.handles.release(r.Release)
		callContext, cancel := context.WithCancel(ctx)
		s.running.Store(r.ID, cancel)
		calls.Go(func() {
			defer s.cancel(r.ID)
			s.answer(callContext, r, received.blobs)
		})
	}
}

func (s *server) cancel(id int) {
	if cancel, found := s.running.LoadAndDelete(id); found {
		cancel.(context.CancelFunc)()
	}
}

func (s *server) answer(ctx context.Context, r request, blobs [][]byte) {
	if r.Progress {
		ctx = hkxkit.WithProgress(ctx, s.progressOf(r.ID))
	}
	c := &call{ctx: ctx, server: s, received: blobs}
	result, err := c.run(r)
	if err != nil {
		s.send(reply{ID: r.ID, Failure: failureOf(err)}, nil)
		return
	}
	s.send(reply{ID: r.ID, Result: plain(result)}, c.sent)
}

// progressOf returns a listener that passes on no more than a bar could show.
func (s *server) progressOf(id int) func(hkxkit.Progress) {
	const interval = 50 * time.Millisecond
	var last time.Time
	return func(now hkxkit.Progress) {
		if time.Since(last) >= interval || now.Done == now.Total {
			last = time.Now()
			s.send(reply{ID: id, Progress: plain(now)}, nil)
		}
	}
}

func (s *server) send(r reply, blobs [][]byte) {
	header, err := json.Marshal(r)
	if err != nil {
		s.send(reply{ID: r.ID, Failure: failureOf(err)}, nil)
		return
	}
	s.writing.Lock()
	defer s.writing.Unlock()
	// If Python has gone, the input ends too.
	_ = message{header: header, blobs: blobs}.write(s.out)
}

// call is one method at work.
type call struct {
	ctx      context.Context
	server   *server
	received [][]byte
	sent     [][]byte
}

func (c *call) run(r request) (result any, err error) {
	defer func() {
		if value := recover(); value != nil {
			err = fmt.Errorf("hkxkit itself failed (%v); please report that, with the file if you may", value)
		}
	}()
	method, known := methods[r.Method]
	if !known {
		return nil, fmt.Errorf("this hkx has no method %q; install the Python package again", r.Method)
	}
	return method(c, r.Arguments)
}

// attach adds a blob to the reply, and returns its number.
func (c *call) attach(blob []byte) int {
	c.sent = append(c.sent, blob)
	return len(c.sent) - 1
}
