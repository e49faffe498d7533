package packxml_test

import (
	"bytes"
	"errors"
	"strings"
	"testing"

	"github.com/hkxkit/hkxkit/internal/base/fault"
	"github.com/hkxkit/hkxkit/internal/havok/layout"
	"github.com/hkxkit/hkxkit/internal/havok/packfile"
	"github.com/hkxkit/hkxkit/internal/havok/packxml"
	"github.com/hkxkit/hkxkit/internal/scene"
	"github.com/hkxkit/hkxkit/internal/testkit/animtest"
)

func TestTextStaysText(t *testing.T) {
	for stored, want := range map[string]string{
		`</hkparam> & "<!--`: `</hkparam> & "<!--`,
		"two\r\nlines":       "two\r\nlines",
		"bell\a":             "bell␇",
		"größe 待機":           "größe 待機",
		"\x91\xd2":           "\u0091\u00d2",
	} {
		b := animtest.New()
		b.AddSkeleton(stored, 1)
		text := write(t, b.Bytes())
		if got := parse(t, text).first(t, "hkaSkeleton").Children[0].Text; got != want {
			t.Errorf("%q comes back as %q, want %q", stored, got, want)
		}
		if bytes.ContainsFunc(text, func(r rune) bool { return r > '~' }) {
			t.Errorf("%q is not written in ASCII", stored)
		}
	}
}

func TestEnumsAreNamedByVersion(t *testing.T) {
	for version, want := range map[string][]string{
		"Havok-5.1.0-r1": {">HK_WAVELET_COMPRESSED_ANIMATION<", ">ADDITIVE<", " null)<"},
		"hk_2010.2.0-r1": {">HK_WAVELET_COMPRESSED_ANIMATION<", ">ADDITIVE<", "referenceCount SERIALIZE_IGNORED"},
		"hk_2014.1.0-r1": {">HK_SPLINE_COMPRESSED_ANIMATION<", ">ADDITIVE_DEPRECATED<", "memSizeAndRefCount SERIALIZE_IGNORED"},
	} {
		b := animtest.NewFor(version, layout.Rules{PointerSize: 4}, true)
		animation, binding := b.AddClip(scene.Spline)
		animation.Get("type").SetInt(3)
		binding.Get("blendHint").SetInt(1)
		_, unnamed := b.AddClip(scene.Spline)
		unnamed.Get("blendHint").SetInt(-9)
		text := string(write(t, b.Bytes()))
		for _, part := range append(want, `"blendHint">-9<`) {
			if !strings.Contains(text, part) {
				t.Errorf("the XML of %s lacks %s", version, part)
			}
		}
	}
}

func TestAnObjectThatHoldsMoreThanItsClassIsRefused(t *testing.T) {
	b := animtest.New()
	skeleton := b.AddSkeleton("arm", 1).Item
	skeleton.Data = append(skeleton.Data, 1, 2, 3, 4)
	f, err := packfile.Read(b.Bytes())
	if err != nil {
		t.Fatal(err)
	}
	if _, err := packxml.Write(f); !errors.Is(err, fault.ErrRefused) || !strings.Contains(err.Error(), "class hkaSkeleton, there is more") {
		t.Errorf("got %v, want a refusal that names the class", err)
	}
}
