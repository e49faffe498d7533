package hkxkit

// Finding is a rule that a file breaks.
type Finding struct {
	Shape   string // the name of the shape or compound at fault, or "file"
	Rule    string // one of the Rule constants; docs/verify.md explains them
	Message string
}

// Verify checks the trees, boxes and tables that the engine trusts. It returns the rules that are broken. It warns of
// what it could not check, and of flaws that files which games run have too.
func (f *File) Verify() (findings []Finding, warnings []string) {
	found, warnings := f.doc.Verify()
	for _, finding := range found {
		findings = append(findings, Finding{Shape: finding.Subject, Rule: finding.Rule, Message: finding.Message})
	}
	return findings, warnings
}
