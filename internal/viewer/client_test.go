package viewer_test

import (
	"encoding/binary"
	"encoding/json"
	"io"
	"net/http"
	"strings"
	"testing"
)

type answer struct {
	status int
	header http.Header
	body   []byte
}

// request sends headers given as name, value, name, value.
func request(t testing.TB, method, url, body string, headers ...string) answer {
	t.Helper()
	r, err := http.NewRequestWithContext(t.Context(), method, url, strings.NewReader(body))
	must(t, err)
	for i := 0; i < len(headers); i += 2 {
		r.Header.Set(headers[i], headers[i+1])
	}
	r.Host = r.Header.Get("Host")
	response, err := http.DefaultClient.Do(r)
	must(t, err)
	defer response.Body.Close()
	data, err := io.ReadAll(response.Body)
	must(t, err)
	return answer{status: response.StatusCode, header: response.Header, body: data}
}

func get(t testing.TB, url string, headers ...string) answer {
	t.Helper()
	return request(t, http.MethodGet, url, "", headers...)
}

// header has the fields of every packet's header that the tests read.
type header struct {
	Error, Summary, File, Overlay string
	Name, Revision                string
	Files, Warnings, Groups       []string
	Collision                     struct{ Mean, Largest float64 }
	Downloads                     []struct{ Format, Refusal string }
	Mean, Largest                 float64
	Geometries                    []struct{ Vertices, Triangles [2]int }
	Shapes                        []struct {
		Placement *struct {
			Geometry int
			World    [16]float64
		}
	}
}

func unpack(t testing.TB, a answer) (h header, arrays []byte) {
	t.Helper()
	if a.status != http.StatusOK {
		t.Fatalf("status %d: %s", a.status, a.body)
	}
	end := 4 + binary.LittleEndian.Uint32(a.body)
	must(t, json.Unmarshal(a.body[4:end], &h))
	return h, a.body[end:]
}

func ask(t testing.TB, url string) header {
	t.Helper()
	h, _ := unpack(t, get(t, url))
	return h
}
