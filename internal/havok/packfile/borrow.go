package packfile

// Borrow lets the file take objects of some classes, under the signatures that another file gives them.
// It reports false, and changes nothing, unless both have the same version and layout and agree on every signature.
func (f *File) Borrow(lender *File, classes []string) bool {
	if lender.Version != f.Version || lender.Rules != f.Rules || !f.agreesWith(lender) {
		return false
	}
	var loans []className
	for _, name := range classes {
		if f.classes.usable(name) != nil {
			continue
		}
		theirs := lender.classes.named(name)
		if theirs == nil || f.classes.named(name) != nil {
			return false
		}
		loan := className{name: name, signature: theirs.signature}
		// The lender's own description of the class doesn't come with it, so ours must be the same.
		ours := f.classes.layoutOf(&loan)
		if ours.Size == 0 || ours.Partial || !ours.SameLayout(lender.classes.layoutOf(theirs)) {
			return false
		}
		loans = append(loans, loan)
	}
	f.classes.borrowed = append(f.classes.borrowed, loans...)
	return true
}

// agreesWith reports whether another file gives no class a signature other than the one that we know.
func (f *File) agreesWith(other *File) bool {
	for _, theirs := range other.classes.names {
		if ours, known := f.classes.signature(theirs.name); known && ours != theirs.signature {
			return false
		}
	}
	return true
}
