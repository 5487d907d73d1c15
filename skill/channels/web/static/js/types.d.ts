// The JSON that the server sends. `banker/reply.py`, `banker/screens/` and `page_routes/` define it.

export interface Deed {
  houses: number;
  hotel: boolean;
  mortgaged: boolean;
}

export interface Player {
  name: string | null;
  seat: number;
  cash: number;
  position: number | null;
  in_jail: boolean;
  jail_cards: number;
  bankrupt: boolean;
  computer: boolean;
  properties: Record<string, Deed>;
}

export interface Pending {
  kind: "question" | "auction" | "debt" | "offer";
  player: string | null;
  property: string | null;
  amount: number | null;
  ends_in: number | null;
}

export interface State {
  edition: string;
  guided: boolean;
  rules: string[];
  started: boolean;
  over: boolean;
  winners: string[];
  pot: number;
  turn: string | null;
  players: Record<string, Player>;
  pending: Pending | null;
  brief: boolean;
}

export interface Reply {
  outcome: "done" | "answered" | "asked" | "refused" | "not_understood";
  speech: string;
  version: number;
  state: State;
  prompt: string | null;
  sound: "ping" | "coins" | null;
  floor: string | null;
  spoken_by: string | null;
  hushed_for: number | null;
  heard: string | null;
  answer_for: number | null;
  called_for: number | null;
  pressed: string | null;
  only_for: string | null;
  payments?: Payment[]; // replies stored by an older release lack it
}

export interface Payment {
  payer: string;
  payee: string;
  amount: number;
  space: string | null;
}

export interface SpeechStatus {
  hears: boolean;
  speaks: boolean;
  step: "installing" | "fetching" | "failed" | null;
}

export interface HostSpeechStatus extends SpeechStatus {
  lacks: ("extra" | "recogniser" | "voice")[];
  done: number;
  total: number;
  problem: string;
}

/** `kind` is a class of `editions/schema.py`, and the optional fields are that class's. */
export interface Space {
  id: string;
  kind: string;
  name: string;
  colour?: string;
  price?: number;
  rents?: number[];
  rent_by?: "buildings" | "count" | "dice";
  house_cost?: number;
  amount?: number;
  to_pot?: boolean;
}

/** Those of an edition's options that the page reads. */
export interface Options {
  dice: number;
  salary: number;
  tithe: string;
  tithe_is_capped: boolean;
  houses: number;
  hotels: number;
  unlimited_buildings: boolean;
  houses_per_street: number;
  set_doubles_rent: boolean;
  mortgages: boolean;
  fees_to_pot: boolean;
  tracks_jail: boolean;
  markers: number | null;
  markers_by_players: Record<string, number>;
  trade_fee: number;
  target_worth: number;
  jail_fine: number;
}

export interface Board {
  key: string;
  edition: string;
  name: string;
  language: string;
  has_alexa: boolean;
  money: string;
  scale: number;
  largest_amount: number;
  tokens: Record<string, string>;
  colours: Record<string, string>;
  spaces: Space[];
  options: Options;
  timing: { auction: number };
  at_home: boolean;
}

/** Each player's worth after each move of a game. It is null while they are not at the table. */
export type Worths = Record<string, (number | null)[]>;

export interface BooksRow {
  move: number;
  line: number;
  text: string;
  change: number | null;
  balance: number | null;
  reversible: boolean;
  outside_rules: boolean;
  reverses: [number, number] | null;
}

export interface BooksPage {
  rows: BooksRow[];
  older: number | null;
}

export interface Field {
  slots: string[];
  label: string;
  options: Record<string, string>;
  required: boolean;
}

export type Menu = "now" | "undo" | "books" | "land" | "build" | "raise" | "lift" | "trade" | "deal" | "card" | "more";

export interface Offer {
  id: string;
  intent: string;
  label: string;
  menu: Menu;
  space: string | null;
  cash: number | null;
  fields: Field[];
  partner: string | null;
}

export interface SeatsOffer {
  player: string;
  offer: Offer;
}

/** `Deed` of `banker/screens/deed.py`. */
export interface SpaceMoves {
  earned: number;
  moves: SeatsOffer[];
}

export interface Panel {
  number: number;
  reply: Reply;
  board: string;
  language: string;
  role: "host" | "screen" | "phone" | "guest";
  player: string | null;
  offers: Offer[];
  question: string | null;
  question_ends_in: number | null;
  question_lasts: number | null;
  last_said: string;
  lot: string | null;
  starts_in: number | null;
  taking_over: boolean;
  time_left: number | null;
  clock_stops_in: number | null;
  floor_ends_in: number | null;
  speaking_page: string | null;
  hands_free_page: string | null;
  has_speaker: boolean;
  phones: string[];
  open_tokens: string[];
  deals: string[];
  obstacle: string | null;
  offered: string[];
  rents: Record<string, number>;
  worths: Record<string, number>;
  houses: number;
  hotels: number;
}

/** A table, and a key to it. */
export interface Access {
  id: string;
  key: string;
}

export interface BoardColumn {
  label: string;
  samples: string[];
  role: string;
}

export interface Choices {
  deeds: Record<string, string>[];
  columns: Record<string, string>;
  theme: { tokens: Record<string, { usual: string; own: string }>; currency: string; millions: boolean };
  languages: Record<string, string>;
  boxes: Record<string, { name: string; allows: string[]; tokens: string[] }>;
  rules: Record<
    string,
    { name: string; amount: boolean; default: number | null; least: number; most: number; says: string }
  >;
}

export interface Door {
  address: string | null;
  invitation: string;
  link: string | null;
  qr: number[][];
  can_close: boolean;
}

export interface Device {
  player?: string;
  seat?: number;
  press_only?: boolean;
}

export interface AlexaSlot {
  name: string;
  value?: string;
  resolutions?: { resolutionsPerAuthority: { values?: { value: { id: string } }[] }[] };
}

/** `Turn` of `channels/alexa/console.py`, with the line as it was typed. Of Alexa's JSON, only what the page reads. */
export interface AlexaTurn {
  typed: string | null;
  request: {
    session: { new: boolean; sessionId: string };
    request: { type: string; intent?: { name: string; slots?: Record<string, AlexaSlot> } };
  };
  response: {
    response: {
      outputSpeech?: { ssml: string };
      reprompt?: { outputSpeech: { ssml: string } };
      shouldEndSession?: boolean;
    };
  };
  notes: ("catch_all" | "no_speaker" | "not_saved")[];
  folder: string | null;
  game: State;
}

export interface AlexaConversation {
  name: string;
  new_user: boolean;
  turns: AlexaTurn[];
}
