-- What release 0.1.0 wrote: a waiting run and a conversation. Later versions must take it up.
CREATE TABLE tenon_records (
  run TEXT NOT NULL,
  n INTEGER NOT NULL,
  record TEXT NOT NULL,
  PRIMARY KEY (run, n));
INSERT INTO "tenon_records" VALUES('r1',1,'{"n":1,"type":"journal","path":"react","format":1,"id":"08a194dc-caca-eb8b-2e64-18ab92253893","filtered":false,"typed":false,"input":"q","labels":{},"history":[],"time":"2026-12-31T00:23:25.843686054Z","sum":2367324961}');
INSERT INTO "tenon_records" VALUES('r1',2,'{"n":2,"type":"run_started","path":"react","time":"2026-12-31T00:23:25.883572287Z","agent":"react","input":"q","sum":530562219}');
INSERT INTO "tenon_records" VALUES('r1',3,'{"n":3,"type":"step","path":"react/model-1","run":"react","time":"2026-12-31T00:23:25.904225774Z","sum":2967757369}');
INSERT INTO "tenon_records" VALUES('r1',4,'{"n":4,"type":"model_started","path":"react/model-1","time":"2026-12-31T00:23:25.916012296Z","model":"scripted","base":"","request":{"kept":0,"messages":[{"role":"SYSTEM","text":"Do what the user asks, calling tools where they help. Never make up a tool''s result.\nWhen you have what you need, begin your reply with \"Final Answer:\"."},{"role":"USER","text":"q"}],"tools":[{"name":"refund","description":"","input":"{\"type\":\"object\",\"properties\":{},\"additionalProperties\":false}"}]},"sum":2520118102}');
INSERT INTO "tenon_records" VALUES('r1',5,'{"n":5,"type":"model_ended","path":"react/model-1","time":"2026-12-31T00:23:25.922098915Z","usage":{"input":10,"output":5,"cached":0,"reasoning":0},"reply":{"role":"ASSISTANT","text":"","calls":[{"id":"call_1","name":"refund","arguments":"{}"}]},"sum":3387380764}');
INSERT INTO "tenon_records" VALUES('r1',6,'{"n":6,"type":"seen","path":"react/model-1","run":"react","time":"2026-12-31T00:23:25.927245883Z","sum":1403358064}');
INSERT INTO "tenon_records" VALUES('r1',7,'{"n":7,"type":"step","path":"react/refund-1","run":"react","time":"2026-12-31T00:23:25.939712579Z","sum":634221072}');
INSERT INTO "tenon_records" VALUES('r1',8,'{"n":8,"type":"tool_started","path":"react/refund-1","time":"2026-12-31T00:23:25.951115743Z","call":{"id":"call_1","name":"refund","arguments":"{}"},"signature":"{\"type\":\"object\",\"properties\":{},\"additionalProperties\":false}","risky":true,"returns":"{}","sum":4237087894}');
INSERT INTO "tenon_records" VALUES('r1',9,'{"n":9,"type":"held","path":"react/refund-1","reason":"APPROVAL","call":{"id":"","name":"refund","arguments":"{}"},"time":"2026-12-31T00:23:25.964432030Z","sum":3786398015}');
INSERT INTO "tenon_records" VALUES('r1',10,'{"n":10,"type":"tool_ended","path":"react/refund-1","time":"2026-12-31T00:23:25.968586019Z","settled":false,"result":{"text":"refund did not run: it needs approval of these arguments.","failure":"REFUSED"},"sum":683911456}');
INSERT INTO "tenon_records" VALUES('r1',11,'{"n":11,"state":"WAITING","type":"run_ended","path":"react","time":"2026-12-31T00:23:25.978812550Z","status":"WAITING","text":"A person must decide before react/refund-1 can go on.","usage":{"input":10,"output":5,"cached":0,"reasoning":0},"unknown":[],"sum":1706576362}');
CREATE TABLE tenon_runs (
  id TEXT NOT NULL PRIMARY KEY,
  state TEXT NOT NULL,
  records INTEGER NOT NULL,
  written BIGINT NOT NULL,
  holder TEXT NOT NULL,
  held_until BIGINT NOT NULL);
INSERT INTO "tenon_runs" VALUES('r1','WAITING',11,1798676605979,'',0);
CREATE TABLE tenon_schema (version INTEGER NOT NULL);
INSERT INTO "tenon_schema" VALUES(1);
CREATE TABLE tenon_turns (
  conversation TEXT NOT NULL,
  n INTEGER NOT NULL,
  written BIGINT NOT NULL,
  turn TEXT NOT NULL,
  PRIMARY KEY (conversation, n));
INSERT INTO "tenon_turns" VALUES('c1',1,1798676605993,'{"format":1,"messages":[{"role":"USER","text":"q"},{"role":"ASSISTANT","text":"","calls":[{"id":"c1","name":"refund","arguments":"{}"}],"provider":{"format":"f","data":"{}"}},{"role":"TOOL","text":"no","error":true,"answers":{"id":"c1","name":"refund","arguments":"{}"}},{"role":"ASSISTANT","text":"denied"}]}');
CREATE INDEX tenon_runs_by_state ON tenon_runs (state, written);
