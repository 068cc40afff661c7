-- Version 1 of the tables, with a waiting run and a conversation. Later versions must take it up.
CREATE TABLE tenon_records (
  run TEXT NOT NULL,
  n INTEGER NOT NULL,
  record TEXT NOT NULL,
  PRIMARY KEY (run, n));
INSERT INTO "tenon_records" VALUES('r1',1,'{"n":1,"type":"journal","path":"react","format":1,"id":"27b7f283-bc79-c4e8-28ca-b1f879de0ca9","input":"q","filtered":false,"typed":false,"history":[],"labels":{},"time":"2026-12-25T09:13:11.173145953Z","sum":206197170}');
INSERT INTO "tenon_records" VALUES('r1',2,'{"n":2,"type":"run_started","path":"react","time":"2026-12-25T09:13:11.405931271Z","agent":"react","input":"q","sum":116990798}');
INSERT INTO "tenon_records" VALUES('r1',3,'{"n":3,"type":"step","path":"react/model-1","run":"react","time":"2026-12-25T09:13:11.663423348Z","sum":1118396769}');
INSERT INTO "tenon_records" VALUES('r1',4,'{"n":4,"type":"model_started","path":"react/model-1","time":"2026-12-25T09:13:11.732453193Z","model":"scripted","base":"","request":{"kept":0,"messages":[{"role":"SYSTEM","text":"Do what the user asks, calling tools where they help. Never make up a tool''s result.\nWhen you have what you need, begin your reply with \"Final Answer:\"."},{"role":"USER","text":"q"}],"tools":[{"name":"refund","description":"","input":"{\"type\":\"object\",\"properties\":{},\"additionalProperties\":false}"}]},"sum":3947203812}');
INSERT INTO "tenon_records" VALUES('r1',5,'{"n":5,"type":"model_ended","path":"react/model-1","time":"2026-12-25T09:13:11.850213142Z","usage":{"input":10,"output":5,"cached":0,"reasoning":0},"reply":{"role":"ASSISTANT","text":"","calls":[{"id":"call_1","name":"refund","arguments":"{}"}]},"sum":4206801651}');
INSERT INTO "tenon_records" VALUES('r1',6,'{"n":6,"type":"seen","path":"react/model-1","run":"react","time":"2026-12-25T09:13:11.907001563Z","sum":2486663543}');
INSERT INTO "tenon_records" VALUES('r1',7,'{"n":7,"type":"step","path":"react/refund-1","run":"react","time":"2026-12-25T09:13:11.957332590Z","sum":3927538282}');
INSERT INTO "tenon_records" VALUES('r1',8,'{"n":8,"type":"tool_started","path":"react/refund-1","time":"2026-12-25T09:13:12.042126417Z","call":{"id":"call_1","name":"refund","arguments":"{}"},"signature":"{\"type\":\"object\",\"properties\":{},\"additionalProperties\":false}","risky":true,"sum":2156297932}');
INSERT INTO "tenon_records" VALUES('r1',9,'{"n":9,"type":"held","path":"react/refund-1","reason":"APPROVAL","call":{"id":"","name":"refund","arguments":"{}"},"time":"2026-12-25T09:13:12.163977822Z","sum":3235614982}');
INSERT INTO "tenon_records" VALUES('r1',10,'{"n":10,"type":"tool_ended","path":"react/refund-1","time":"2026-12-25T09:13:12.206851630Z","settled":false,"result":{"text":"refund did not run: it needs approval of these arguments.","failure":"REFUSED"},"sum":1191066824}');
INSERT INTO "tenon_records" VALUES('r1',11,'{"n":11,"state":"WAITING","type":"run_ended","path":"react","time":"2026-12-25T09:13:12.282024339Z","status":"WAITING","text":"A person must decide before react/refund-1 can go on.","usage":{"input":10,"output":5,"cached":0,"reasoning":0},"unknown":[],"sum":2233592531}');
CREATE TABLE tenon_runs (
  id TEXT NOT NULL PRIMARY KEY,
  state TEXT NOT NULL,
  records INTEGER NOT NULL,
  written BIGINT NOT NULL,
  holder TEXT NOT NULL,
  held_until BIGINT NOT NULL);
INSERT INTO "tenon_runs" VALUES('r1','WAITING',11,1798189992298,'',0);
CREATE TABLE tenon_schema (version INTEGER NOT NULL);
INSERT INTO "tenon_schema" VALUES(1);
CREATE TABLE tenon_turns (
  conversation TEXT NOT NULL,
  n INTEGER NOT NULL,
  written BIGINT NOT NULL,
  turn TEXT NOT NULL,
  PRIMARY KEY (conversation, n));
INSERT INTO "tenon_turns" VALUES('c1',1,1798189992402,'{"format":1,"messages":[{"role":"USER","text":"q"},{"role":"ASSISTANT","text":"","calls":[{"id":"c1","name":"refund","arguments":"{}"}],"provider":{"format":"f","data":"{}"}},{"role":"TOOL","text":"no","error":true,"answers":{"id":"c1","name":"refund","arguments":"{}"}},{"role":"ASSISTANT","text":"denied"}]}');
CREATE INDEX tenon_runs_by_state ON tenon_runs (state, written);
