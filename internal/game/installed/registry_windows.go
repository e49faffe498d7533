package installed

import "golang.org/x/sys/windows/registry"

// SystemRegistry is this computer's [Registry].
func SystemRegistry(key, value string) []string {
	var texts []string
	for _, root := range []registry.Key{registry.LOCAL_MACHINE, registry.CURRENT_USER} {
		for _, view := range []uint32{registry.WOW64_32KEY, registry.WOW64_64KEY} {
			opened, err := registry.OpenKey(root, key, registry.QUERY_VALUE|view)
			if err != nil {
				continue
			}
			if text, _, err := opened.GetStringValue(value); err == nil {
				texts = append(texts, text)
			}
			opened.Close()
		}
	}
	return texts
}
