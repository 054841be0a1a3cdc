package draft

import "encoding/json"

// Share moves what most of the entries have in common out of them, and returns it. Merging each entry over the result
// gives it back. The entries' own mappings change; lists and scalars do not.
func Share(entries []Fields) Fields {
	holders := map[string][]Fields{}
	for _, entry := range entries {
		for key := range entry {
			holders[key] = append(holders[key], entry)
		}
	}
	shared := Fields{}
	for key, having := range holders {
		// Each entry without the field must then say null, which is worth it only for a few exceptions.
		least := max(2, 4*(len(entries)-len(having)))
		if len(having) < least {
			continue
		}
		value, sharers := shareField(key, having, least)
		if value == nil {
			continue
		}
		shared[key] = value
		for _, entry := range entries {
			if _, has := entry[key]; !has {
				entry[key] = nil
			}
		}
		for _, entry := range sharers {
			delete(entry, key)
		}
	}
	return shared
}

// shareField returns the value to share, or nil, and the entries that then need not mention the field.
func shareField(key string, entries []Fields, least int) (any, []Fields) {
	var mappings []Fields
	alike, commonest := map[string][]Fields{}, ""
	for _, entry := range entries {
		if mapping := Map(entry, key); mapping != nil {
			mappings = append(mappings, mapping)
			continue
		}
		text, _ := json.Marshal(entry[key]) // It came from YAML.
		if alike[string(text)] = append(alike[string(text)], entry); len(alike[string(text)]) > len(alike[commonest]) {
			commonest = string(text)
		}
	}
	if len(mappings) < len(entries) {
		if sharers := alike[commonest]; len(sharers) >= least && 2*len(sharers) >= len(entries) {
			return sharers[0][key], sharers
		}
		return nil, nil
	}
	shared := Share(mappings)
	var sharers []Fields
	for _, entry := range entries {
		if len(Map(entry, key)) == 0 {
			sharers = append(sharers, entry)
		}
	}
	if len(shared) == 0 && len(sharers) < len(entries) {
		return nil, nil
	}
	return shared, sharers
}
