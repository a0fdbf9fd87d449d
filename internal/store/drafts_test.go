package store

import (
	"fmt"
	"testing"
	"time"
)

func TestTheOldestDraftsMakeRoom(t *testing.T) {
	s, err := Open(t.Context(), t.TempDir(), true)
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	var b Batch
	for i, key := range []string{"oldest", "large", "newer"} {
		b.PutDraft(key, key, time.UnixMilli(int64(i)))
	}
	b.add(`UPDATE drafts SET size = $1 WHERE key = 'large'`, maxDraftsSize-2*minDraftSize)
	b.PutDraft("newest", "newest", time.UnixMilli(3))
	if err := s.Write(&b); err != nil {
		t.Fatal(err)
	}
	kept := make([]string, 4)
	for i, key := range []string{"oldest", "large", "newer", "newest"} {
		if err := s.Draft(key, &kept[i]); err != nil {
			t.Fatal(err)
		}
	}
	if got := fmt.Sprintf("%q", kept); got != `["" "large" "newer" "newest"]` {
		t.Errorf("kept %s", got)
	}
}
