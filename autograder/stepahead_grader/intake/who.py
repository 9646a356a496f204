"""Who is who. Downloads, the exchange, rosters and grade sheets all ask here."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum

from nbgrader.api import Gradebook

from stepahead.errors import StepAheadError, unknown_name
from stepahead.spreadsheet import fold
from stepahead_grader.classroom.facts import Facts
from stepahead_grader.classroom.hand_ins import Receipt
from stepahead_grader.classroom.people import Person, people
from stepahead_grader.intake.hand_in import Identity

ANY = "*"  # in place of a hand-in's key: whatever comes under this label
LONGEST_NAME = 8  # words
CHANCE = re.compile(r"\d{1,4}|\D\D?")  # among other words, as likely a year or an initial as an id


class Evidence(IntEnum):
    NONE = 0
    NAME = 1
    LOGIN = 2
    ID = 3
    INSTRUCTOR = 4


@dataclass
class Match:
    students: list[str] = field(default_factory=list)  # several for a group
    evidence: Evidence = Evidence.NONE
    why_not: str = "it fits nobody on the roster"
    is_group: bool = False


def _words(text: str) -> list[str]:
    return [word for part in re.split(r"[\s_.,;()+@#=-]+", text) if (word := fold(part))]


def _spellings(person: Person) -> set[str]:
    first, last = person.first_name or "", person.last_name or ""
    words = _words(person.name)  # where the first name ends is not always known
    turned = ("".join(words[n:] + words[:n]) for n in range(len(words)))
    return {fold(last + first), *turned} - {""}


def _agree(one: str, other: str) -> bool:
    """Whether either name holds the other's first and last word, as when one has a middle name."""
    ends = ((_words(a)[:1] + _words(a)[-1:], fold(b)) for a, b in [(one, other), (other, one)])
    return any(words and all(word in text for word in words) for words, text in ends)


def _share_a_word(one: str, other: str) -> bool:
    return bool(set(_words(one)) & set(_words(other)))


class Directory:
    """The class, as it is known while one assignment's `receipts` are in view."""

    def __init__(
        self,
        gradebook: Gradebook,
        assignment: str = "",
        receipts: Mapping[str, Receipt | None] | None = None,
        roster_only: bool = False,
    ) -> None:
        self.gradebook, self.assignment = gradebook, assignment
        self.people, self.roster = people(gradebook), Facts(gradebook, "roster")
        self.assigned = Facts(gradebook, f"assigned in {assignment}")
        self.ids = {lms: Facts(gradebook, f"{lms} id") for lms in ("canvas", "moodle")}
        # Those on a roster. Those whom a download brought in have only a last name, if any.
        self.members = {
            id
            for id, p in self.people.items()
            if id in self.roster.known or p.first_name or p.email
        }
        if roster_only:
            self.people = {id: self.people[id] for id in self.members}
        self._logins, self._users, self._names, self._folded_logins, self._groups = (
            defaultdict[str, set[str]](set) for _ in range(5)
        )
        for person in self.people.values():
            self._index(person)
        # By LMS and id there: the student, and the name that the LMS gave.
        self._owner: dict[tuple[str, str], tuple[str, str]] = {}
        self._held: dict[tuple[str, str], str] = {}  # by LMS and student: their id there
        self._index_ids(receipts or {})

    def _index(self, person: Person) -> None:
        listed = self.roster.known.get(person.id, {})
        logins = {person.id, person.email or "", *listed.get("logins", [])}
        for login in logins - {""}:
            self._logins[login.casefold()].add(person.id)
            self._users[login.partition("@")[0].casefold()].add(person.id)
        logins |= {login.partition("@")[0] for login in logins}
        for spelling in _spellings(person) | {fold(person.id)}:
            self._names[spelling].add(person.id)
        if person.id in self.members:
            for login in map(fold, logins):
                self._folded_logins[login].add(person.id)
        for group in listed.get("groups", []):
            self._groups[fold(group)].add(person.id)

    def _index_ids(self, receipts: Mapping[str, Receipt | None]) -> None:
        # A roster's lms_user_id can only be Canvas's: Moodle's numbers are new in each assignment.
        for person in self.people.values():
            self._owner["canvas", person.lms_user_id or ""] = person.id, ""
        for lms, facts in self.ids.items():
            for id, (student, spelt) in facts.known.items():
                if student in self.people:
                    self._owner[lms, id] = student, spelt
                    if lms == "canvas" and id.isdecimal():
                        self._held[lms, student] = id
        for student, receipt in receipts.items():
            if receipt and receipt.lms_id.isdecimal() and student in self.people:
                key = receipt.route, receipt.lms_id
                if key not in self._owner or self._owner[key][0] != student:
                    self._owner[key] = student, ""
                self._held[receipt.route, student] = receipt.lms_id

    def link(self, who: Identity, student: str) -> None:
        """Remember a student's id in an LMS, with the name that it goes by there."""
        if who.lms in self.ids and who.lms_id:
            self.ids[who.lms].set(who.lms_id, [student, who.name])

    def give(self, label: str, hand_ins: Iterable[str], students: list[str]) -> None:
        """Remember, for this assignment, whose these hand-ins are."""
        known = self.assigned.known.get(label, {})
        self.assigned.set(label, known | dict.fromkeys(hand_ins, students))

    def is_named(self, who: Identity, student: str) -> bool:
        return student in self._names.get(fold(who.name), ())

    def owner_of(self, who: Identity) -> str:
        return self._owner.get((who.lms, who.lms_id), ("", ""))[0] if who.lms_id else ""

    def match(self, who: Identity, may_be_named: Callable[[Person], bool] | None = None) -> Match:
        if given := self.assigned.known.get(who.label):
            students = [s for s in given.get(who.hand_in, given.get(ANY, [])) if s in self.people]
            if not students:
                earlier = " and ".join(sorted({s for each in given.values() for s in each}))
                return Match(why_not=f"you gave other work of this name to {earlier}")
            is_group = (
                len(students) > 1 or who.is_group or self.owner_of(who) not in ("", *students)
            )
            return Match(students, Evidence.INSTRUCTOR, is_group=is_group)
        named = self._prefer_members(self._names.get(fold(who.name), set()))
        if not who.is_group and (match := self._by_id(who, named) or self._by_login(who, named)):
            return match
        if members := not named and self._groups.get(fold(who.name or who.text)):
            return Match(sorted(members), Evidence.NAME, is_group=True)
        if who.is_group or who.is_anonymous:
            return Match(why_not="it is a group's" if who.is_group else "it is anonymous")
        if who.is_unsigned:
            return Match(why_not="it is not named like the other files")
        if not named and (named := self._named_within(who)) and not who.text:
            # Mary Ann Lee need not be Ann Lee. Moodle does put a group's name before a hyphen.
            group, _, name = who.name.partition("-")
            is_grouped = fold(group) in self._groups or not group.isalpha()
            if not (is_grouped and named == self._names.get(fold(name))) and all(
                _agree(self.people[id].name, who.name) for id in named
            ):
                return Match(
                    why_not=f"its name is longer than that of {' and '.join(sorted(named))}"
                )
        named = {id for id in named if may_be_named is None or may_be_named(self.people[id])}
        if len(named) != 1:
            return Match(why_not=f"it fits {' and '.join(sorted(named)[:5])}") if named else Match()
        (student,) = named
        if self._held.get((who.lms, student), who.lms_id) != who.lms_id:
            return Match(why_not=f"{student} has that name, but another id in {who.lms.title()}")
        return Match([student], Evidence.NAME)

    def _prefer_members(self, students: set[str]) -> set[str]:
        return students & self.members or students

    def _by_id(self, who: Identity, named: set[str]) -> Match | None:
        """An LMS's id counts in that LMS only, and never against the name."""
        if student := self.owner_of(who):
            name, spelt = self.people[student].name, self._owner[who.lms, who.lms_id][1]
            fits = student in named or (not named and _agree(name, who.name))
            if fits or not (who.name and name) or (spelt and fold(spelt) == fold(who.name)):
                return Match([student], Evidence.ID)
        return None

    def _by_login(self, who: Identity, named: set[str]) -> Match | None:
        for login in filter(None, who.logins):
            whole = {login} & self.people.keys() or self._logins.get(login.casefold(), set())
            found = self._prefer_members(whole or self._users.get(login.casefold(), set()))
            if len(found) == 1:
                (student,) = found
                name = self.people[student].name
                other_name = (
                    who.name and name and student not in named and not _agree(name, who.name)
                )
                # A number may be another system's, and an address's first part another person's.
                if not (other_name and (not whole or (login.isdecimal() and named))):
                    return Match([student], Evidence.ID if login == student else Evidence.LOGIN)
            # One list has the login, and another the address that begins with it.
            found = self._logins.get(login.partition("@")[0].casefold(), set())
            if (
                "@" in login
                and len(found) == 1
                and _share_a_word(self.people[min(found)].name, who.name)
            ):
                return Match([*found], Evidence.LOGIN)
        return None

    def _named_within(self, who: Identity) -> set[str]:
        """The students whose name or id is a run of its words, and not part of a longer one."""
        text = who.text or who.name
        words = _words(re.sub(re.escape(self.assignment or "/"), " ", text, flags=re.IGNORECASE))
        found, reach = set[str](), 0
        for start in range(len(words)):
            for end in range(min(start + LONGEST_NAME, len(words)), max(start, reach), -1):
                key, whole = "".join(words[start:end]), end - start == len(words)
                theirs = self._names.get(key, set()) if end - start > 1 else set()
                # An id that is also a word, such as "max", may be part of a group's name.
                if (whole or not CHANCE.fullmatch(key)) and (who.text or not key.isalpha()):
                    theirs = theirs | self._folded_logins.get(key, set())
                is_date = key.isdecimal() and end - start > 1 and not whole
                if theirs & self.members and not is_date:
                    found, reach = found | theirs & self.members, end
                    break
        return found

    def match_all(
        self, senders: Sequence[Identity], match: Callable[[Identity], Match] | None = None
    ) -> list[Match]:
        """Senders whom their source tells apart are not one student. The better evidence wins."""
        matches = [(match or self.match)(who) for who in senders]
        claims: dict[str, dict[str, Evidence]] = defaultdict(dict)
        for who, found in zip(senders, matches):
            # On a roster, two file names may well hold the same student's id.
            if (
                not found.is_group
                and found.students
                and (not who.text or found.students[0] not in self.members)
            ):
                claims[found.students[0]][who.lms_id or who.label] = found.evidence
        for at, (who, found) in enumerate(zip(senders, matches)):
            rivals = dict(claims.get(found.students[0], {})) if found.students else {}
            if rivals.pop(who.lms_id or who.label, None) and found.evidence < Evidence.INSTRUCTOR:
                if any(evidence >= found.evidence for evidence in rivals.values()):
                    matches[at] = Match(why_not=f"another sender fits {found.students[0]} as well")
        return matches

    def find(self, typed: str) -> str:
        """The student whom the instructor means."""
        if not self.people:
            raise StepAheadError(
                "The class has no students yet. Load them with `stepahead roster`."
            )
        who = Identity(typed, logins=[typed])
        named = self._names.get(fold(typed), set())
        if found := self._by_login(who, set()):
            return found.students[0]
        if len(named) != 1:
            raise unknown_name("student", typed, named or self.people)
        return min(named)
