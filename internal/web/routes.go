package web

import (
	"github.com/statline/statline/internal/access"
	"github.com/statline/statline/internal/refusal"
	"github.com/statline/statline/internal/table"
	"github.com/statline/statline/rules"
)

// audience says which visitors a route is for. What a seat may then do is for package table to say.
type audience uint8

const (
	anyone audience = iota
	seated
	host
)

type route struct {
	pattern   string
	audience  audience
	handle    func(*request) error
	bodyLimit int64
}

const (
	atTable     = "/t/{table}"
	atCharacter = atTable + "/c/{character}"

	rulesetBodyLimit = 3 * rules.MaxFileSize
)

// Patterns returns the method and path of every route.
func Patterns() (patterns []string) {
	for _, r := range routes() {
		patterns = append(patterns, r.pattern)
	}
	return patterns
}

func routes() []route {
	return []route{
		{"/", anyone, notFound, 0},
		{"GET /{$}", anyone, showHome, 0},
		{"GET /odds", anyone, showOdds, 0},
		{"GET /compare", anyone, showCompare, 0},
		{"GET " + access.HostPath + "{secret}", anyone, becomeHost, 0},
		{"GET " + access.JoinPath + "{secret}", anyone, showJoin, 0},
		{"POST " + access.JoinPath + "{secret}", anyone, join, 0},
		{"GET " + access.SeatPath + "{secret}", anyone, showSeatLink, 0},
		{"POST " + access.SeatPath + "{secret}", anyone, takeSeat, 0},

		{"GET /new", host, showOpening, 0},
		{"POST /new", host, openTable, 0},
		{"GET /editor", host, showEditor, 0},
		{"POST /editor", host, editRules, rulesetBodyLimit},
		{"POST /keep", host, keepCharacter, table.MaxUpload},
		{"POST /restore", host, restoreTable, table.MaxBackupUpload},

		{"GET " + atTable, seated, showTable, 0},
		{"GET " + atTable + "/events", seated, streamEvents, 0},
		{"GET " + atTable + "/log", seated, showLog, 0},
		{"GET " + atTable + "/build", seated, showBuilder, 0},
		{"POST " + atTable + "/build", seated, sendBuilder, 0},
		{"POST " + atTable + "/upload", seated, uploadCharacter, table.MaxUpload},
		{"POST " + atTable + "/roll", seated, act(readRoll), 0},
		{"POST " + atTable + "/ask", seated, act(readAsk), 0},
		{"POST " + atTable + "/asks/{ask}/close", seated, act(readCloseAsk), 0},
		{"POST " + atTable + "/oppose", seated, act(readOppose), 0},
		{"POST " + atTable + "/level", seated, act(readLevelParty), 0},
		{"POST " + atTable + "/npcs", seated, act(readNPCs), 0},
		{"POST " + atTable + "/stat-blocks", seated, act(readStatBlocks), 0},
		{"POST " + atTable + "/characters/delete", seated, act(readDelete), 0},

		{"GET " + atTable + "/forecast", seated, showForecast, 0},
		{"POST " + atTable + "/fight/join", seated, act(readJoinFight), 0},
		{"POST " + atTable + "/fight/next", seated, act(readNextTurn), 0},
		{"POST " + atTable + "/fight/back", seated, act(readBackTurn), 0},
		{"POST " + atTable + "/fight/move", seated, act(readMoveFighter), 0},
		{"POST " + atTable + "/fight/attack", seated, act(readAttack), 0},
		{"POST " + atTable + "/fight/amend", seated, act(readAmendHit), 0},
		{"POST " + atTable + "/fight/condition", seated, act(readAfflict), 0},
		{"POST " + atTable + "/fight/hide", seated, act(readHideFighters), 0},
		{"POST " + atTable + "/fight/reveal", seated, act(readRevealDefence), 0},
		{"POST " + atTable + "/fight/leave", seated, act(readLeaveFight), 0},
		{"POST " + atTable + "/fight/end", seated, act(just[table.Action](table.EndFight{})), 0},
		{"POST " + atTable + "/fight/approve", seated, act(readApproveHit), 0},
		{"POST " + atTable + "/approval", seated, act(readApproval), 0},
		{"POST " + atTable + "/bestiary", seated, act(readKeepStatBlocks), 0},
		{"POST " + atTable + "/bestiary/remove", seated, act(readDropFromBestiary), 0},
		{"POST " + atTable + "/damage", seated, act(readDamage), 0},
		{"POST " + atTable + "/party", seated, act(readPartyCheck), 0},
		{"POST " + atTable + "/say", seated, act(readSay), 0},
		{"POST " + atTable + "/night", seated, act(just[table.Action](table.BeginNight{})), 0},

		{"GET " + atTable + "/settings", seated, showSettings, 0},
		{"GET " + atTable + "/compare", seated, showCompare, 0},
		{"GET " + atTable + "/export", seated, exportParty, 0},
		{"GET " + atTable + "/blank", seated, downloadBlank, 0},
		{"GET " + atTable + "/import", seated, showImport, 0},
		{"POST " + atTable + "/import", seated, postImport, importBodyLimit},
		{"GET " + atTable + "/backup", seated, downloadBackup, 0},
		{"POST " + atTable + "/rules", seated, changeRules, rulesetBodyLimit},
		{"GET " + atTable + "/rules/preview", seated, showMove, 0},
		{"GET " + atTable + "/editor", seated, showEditor, 0},
		{"POST " + atTable + "/editor", seated, editRules, rulesetBodyLimit},
		{"POST " + atTable + "/rename", seated, act(readRenameTable), 0},
		{"POST " + atTable + "/delete", seated, deleteTable, 0},
		{"POST " + atTable + "/forget", seated, act(func(f *fields) table.Action { return readForget(f) }), 0},
		{"POST " + atTable + "/door", seated, act(readDoor), 0},
		{"POST " + atTable + "/newcomers/{newcomer}", seated, act(readDecision), 0},
		{"POST " + atTable + "/link", seated, showAnotherLink, 0},
		{"POST " + atTable + "/invitation/reset", seated, act(just[table.Action](table.ResetInvitation{})), 0},
		{"POST " + atTable + "/seats/{seat}/link", seated, showReplacedLink, 0},
		{"POST " + atTable + "/seats/{seat}/reroll", seated, act(readGrantReroll), 0},
		{"POST " + atTable + "/seats/{seat}/remove", seated, act(readRemovePlayer), 0},

		{"GET " + atCharacter, seated, showSheet, 0},
		{"GET " + atCharacter + "/worth", seated, showWorth, 0},
		{"GET " + atCharacter + "/history", seated, showHistory, 0},
		{"GET " + atCharacter + "/file", seated, downloadCharacter, 0},
		{"GET " + atCharacter + "/export", seated, exportCharacter, 0},
		{"POST " + atCharacter + "/check", seated, rollCheck(readCheck), 0},
		{"POST " + atCharacter + "/reroll", seated, rollCheck(readReroll), 0},
		{"POST " + atCharacter + "/level", seated, runCommand(readLevel), 0},
		{"POST " + atCharacter + "/raise", seated, runCommand(readRaise), 0},
		{"POST " + atCharacter + "/rename", seated, runCommand(readRename), 0},
		{"POST " + atCharacter + "/set", seated, runCommand(readInput), 0},
		{"POST " + atCharacter + "/notes", seated, runCommand(readNotes), 0},
		{"POST " + atCharacter + "/choose", seated, runCommand(readChoice), 0},
		{"POST " + atCharacter + "/feature", seated, changeFeature, 0},
		{"POST " + atCharacter + "/pool", seated, runCommand(readPool), 0},
		{"POST " + atCharacter + "/favourites", seated, change(readFavourite), 0},
		{"POST " + atCharacter + "/undo", seated, change(readUndo), 0},
		{"POST " + atCharacter + "/retire", seated, leave(table.Retire{}), 0},
		{"POST " + atCharacter + "/delete", seated, leave(table.DeleteOne{}), 0},
		{"POST " + atCharacter + "/reveal", seated, change(just[table.CharacterAction](table.Reveal{})), 0},
		{"POST " + atCharacter + "/forget", seated, change(func(f *fields) table.CharacterAction { return readForget(f) }), 0},
		{"POST " + atCharacter + "/accept", seated, change(readAccept), 0},
	}
}

func notFound(*request) error {
	return &refusal.Error{Status: refusal.NotFound, Message: "there is no page at this address"}
}

func streamEvents(req *request) error { return req.streams.Serve(req.w, req.r, req.seat) }
