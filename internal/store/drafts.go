package store

import (
	"database/sql"
	"time"
)

const (
	maxDraftsSize = 128 << 20 // bytes, for all of them; past it the oldest go
	// minDraftSize is what a small draft counts for, so that there are few enough to add up at each write.
	minDraftSize = 32 << 10
)

// Draft reads the draft with this key into a value, which stays as it is if there is none.
func (s *Store) Draft(key string, into any) error {
	_, err := collect(s.query, func(*struct{}) []any { return []any{fromJSON{into}} }, `SELECT draft FROM drafts WHERE key = $1`, key)
	return s.wrapError(err)
}

// PutDraft adds or replaces a draft. If the batch has a table, the draft is deleted with that.
func (b *Batch) PutDraft(key string, draft any, at time.Time) {
	data := b.json(draft)
	b.add(`INSERT INTO drafts (key, table_id, saved_at, size, draft) VALUES ($1, $2, $3, $4, $5)
		ON CONFLICT (key) DO UPDATE SET saved_at = $3, size = $4, draft = $5`,
		key, sql.NullString{String: b.TableID, Valid: b.TableID != ""}, at.UnixMilli(), max(len(data), minDraftSize), nullText(data))
	b.add(`DELETE FROM drafts WHERE saved_at <= (SELECT max(saved_at) FROM
		(SELECT saved_at, sum(size) OVER (ORDER BY saved_at DESC) AS taken FROM drafts) AS newest WHERE taken > $1)`, maxDraftsSize)
}

// DropDraft deletes a draft, if it is there.
func (b *Batch) DropDraft(key string) { b.add(`DELETE FROM drafts WHERE key = $1`, key) }
