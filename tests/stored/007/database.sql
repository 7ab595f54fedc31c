
SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET transaction_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;

SET default_tablespace = '';

SET default_table_access_method = heap;

CREATE TABLE public.changes (
    project text NOT NULL COLLATE pg_catalog."C",
    sequence bigint NOT NULL,
    author bigint NOT NULL,
    stored_at timestamp with time zone DEFAULT now() NOT NULL,
    label text NOT NULL,
    change_v1 text,
    update_sha256 bytea,
    agent text COLLATE pg_catalog."C",
    proposal text COLLATE pg_catalog."C",
    records text,
    record_count integer,
    reverts bigint[],
    undoable boolean,
    request_key text COLLATE pg_catalog."C",
    request_sha256 text,
    answer text
);

CREATE FUNCTION public.change_bytes(change public.changes) RETURNS bigint
    LANGUAGE sql IMMUTABLE
    AS $$ SELECT 100 + octet_length(change.label) + coalesce(octet_length(change.change_v1), 0) $$;

CREATE FUNCTION public.may_invite(who bigint, into_project text) RETURNS boolean
    LANGUAGE sql STABLE
    AS $$
  SELECT NOT disabled AND (admin OR EXISTS (SELECT FROM members WHERE project = into_project AND account = who AND role = 'owner'))
  FROM accounts WHERE id = who $$;

CREATE FUNCTION public.revoke_invitations() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
  BEGIN
    UPDATE invitations SET revoked = true
    WHERE maker = (to_jsonb(OLD) ->> TG_ARGV[0])::bigint AND NOT revoked AND NOT may_invite(maker, project);
    RETURN NULL;
  END $$;

CREATE FUNCTION public.utc_text(moment timestamp with time zone) RETURNS text
    LANGUAGE sql STABLE
    AS $$ SELECT to_char(moment AT TIME ZONE 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS"Z"') $$;

CREATE TABLE public.accounts (
    id bigint NOT NULL,
    name text NOT NULL COLLATE pg_catalog."C",
    password_hash text NOT NULL,
    admin boolean NOT NULL,
    disabled boolean NOT NULL,
    quota_bytes bigint NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    public_id text DEFAULT replace((gen_random_uuid())::text, '-'::text, ''::text) NOT NULL COLLATE pg_catalog."C",
    deleted_at timestamp with time zone,
    must_change_password boolean DEFAULT false NOT NULL,
    create_projects text DEFAULT 'default'::text NOT NULL,
    create_agents text DEFAULT 'default'::text NOT NULL,
    create_releases text DEFAULT 'default'::text NOT NULL,
    CONSTRAINT accounts_create_agents_check CHECK ((create_agents = ANY (ARRAY['default'::text, 'allowed'::text, 'denied'::text]))),
    CONSTRAINT accounts_create_projects_check CHECK ((create_projects = ANY (ARRAY['default'::text, 'allowed'::text, 'denied'::text]))),
    CONSTRAINT accounts_create_releases_check CHECK ((create_releases = ANY (ARRAY['default'::text, 'allowed'::text, 'denied'::text]))),
    CONSTRAINT accounts_quota_bytes_check CHECK ((quota_bytes >= 0))
);

ALTER TABLE public.accounts ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.accounts_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE public.agents (
    id text NOT NULL COLLATE pg_catalog."C",
    project text NOT NULL COLLATE pg_catalog."C",
    maker bigint NOT NULL,
    name text NOT NULL,
    role text NOT NULL,
    token_sha256 text COLLATE pg_catalog."C",
    paused boolean DEFAULT false NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    expires_at timestamp with time zone,
    used_at timestamp with time zone,
    CONSTRAINT agents_role_check CHECK ((role = ANY (ARRAY['viewer'::text, 'proposer'::text, 'editor'::text])))
);

CREATE TABLE public.attempts (
    id bigint NOT NULL,
    address text NOT NULL COLLATE pg_catalog."C",
    name_sha256 text NOT NULL COLLATE pg_catalog."C",
    shown_name text NOT NULL,
    failures bigint NOT NULL,
    blocked boolean DEFAULT false NOT NULL,
    ends_at timestamp with time zone NOT NULL
);

ALTER TABLE public.attempts ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.attempts_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE public.audit (
    id bigint NOT NULL,
    happened_at timestamp with time zone DEFAULT now() NOT NULL,
    actor text NOT NULL,
    address text NOT NULL,
    action text NOT NULL COLLATE pg_catalog."C",
    project text COLLATE pg_catalog."C",
    sentence text NOT NULL
);

ALTER TABLE public.audit ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.audit_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE public.deletions (
    project text NOT NULL COLLATE pg_catalog."C",
    record_sha256 bytea NOT NULL,
    record text NOT NULL,
    seen_at timestamp with time zone DEFAULT now() NOT NULL
);

CREATE TABLE public.demos (
    project text NOT NULL COLLATE pg_catalog."C",
    link text NOT NULL COLLATE pg_catalog."C",
    snapshot text NOT NULL COLLATE pg_catalog."C"
);

CREATE TABLE public.dropped_projects (
    id text NOT NULL COLLATE pg_catalog."C"
);

CREATE TABLE public.file_chunks (
    sha256 text NOT NULL COLLATE pg_catalog."C",
    start bigint NOT NULL,
    content bytea NOT NULL
);
ALTER TABLE ONLY public.file_chunks ALTER COLUMN content SET STORAGE EXTERNAL;

CREATE TABLE public.files (
    project text NOT NULL COLLATE pg_catalog."C",
    sha256 text NOT NULL COLLATE pg_catalog."C",
    bytes bigint NOT NULL,
    uploader bigint NOT NULL,
    uploaded_at timestamp with time zone DEFAULT now() NOT NULL,
    unnamed_since timestamp with time zone
);

CREATE TABLE public.idle_requests (
    agent text NOT NULL COLLATE pg_catalog."C",
    request_key text NOT NULL COLLATE pg_catalog."C",
    request_sha256 text NOT NULL,
    answer text NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL
);

CREATE TABLE public.invitations (
    id text NOT NULL COLLATE pg_catalog."C",
    project text NOT NULL COLLATE pg_catalog."C",
    maker bigint NOT NULL,
    role text NOT NULL,
    code_sha256 text NOT NULL COLLATE pg_catalog."C",
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    expires_at timestamp with time zone NOT NULL,
    uses bigint DEFAULT 0 NOT NULL,
    max_uses bigint NOT NULL,
    revoked boolean DEFAULT false NOT NULL,
    CONSTRAINT invitations_check CHECK ((uses <= max_uses)),
    CONSTRAINT invitations_role_check CHECK ((role = ANY (ARRAY['viewer'::text, 'editor'::text, 'owner'::text])))
);

CREATE TABLE public.members (
    project text NOT NULL COLLATE pg_catalog."C",
    account bigint NOT NULL,
    role text NOT NULL,
    CONSTRAINT members_role_check CHECK ((role = ANY (ARRAY['viewer'::text, 'editor'::text, 'owner'::text])))
);

CREATE TABLE public.migrations (
    version integer NOT NULL,
    applied_at timestamp with time zone DEFAULT now()
);

CREATE TABLE public.policy (
    only_admins_create_projects boolean NOT NULL,
    only_admins_create_agents boolean NOT NULL,
    only_admins_create_releases boolean NOT NULL,
    invitations_make_accounts boolean NOT NULL
);

CREATE TABLE public.projects (
    id text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL,
    creator bigint NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    updated_at timestamp with time zone DEFAULT now() NOT NULL,
    keeper bigint NOT NULL,
    trashed_at timestamp with time zone
);

CREATE TABLE public.proposals (
    id text NOT NULL COLLATE pg_catalog."C",
    project text NOT NULL COLLATE pg_catalog."C",
    agent text NOT NULL COLLATE pg_catalog."C",
    label text NOT NULL,
    plan_v1 text NOT NULL,
    request_key text COLLATE pg_catalog."C",
    request_sha256 text,
    state text DEFAULT 'pending'::text NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    decided_at timestamp with time zone,
    decided_by bigint,
    reason text,
    answer text,
    CONSTRAINT proposals_state_check CHECK ((state = ANY (ARRAY['pending'::text, 'accepted'::text, 'rejected'::text, 'withdrawn'::text])))
);

CREATE TABLE public.releases (
    id text NOT NULL COLLATE pg_catalog."C",
    project text NOT NULL COLLATE pg_catalog."C",
    code text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL,
    version bigint NOT NULL,
    author bigint,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    updated_at timestamp with time zone DEFAULT now() NOT NULL,
    files text[] NOT NULL,
    records_v1 text NOT NULL
);

CREATE TABLE public.reservations (
    project text NOT NULL COLLATE pg_catalog."C",
    after_sequence bigint NOT NULL,
    bytes bigint NOT NULL,
    expires_at timestamp with time zone NOT NULL
);

CREATE TABLE public.server_starts (
    latest bigint NOT NULL
);

CREATE TABLE public.sessions (
    id bigint NOT NULL,
    account bigint NOT NULL,
    token_sha256 text NOT NULL COLLATE pg_catalog."C",
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    label text DEFAULT ''::text NOT NULL,
    address text DEFAULT ''::text NOT NULL,
    client text DEFAULT ''::text NOT NULL,
    used_at timestamp with time zone,
    expires_at timestamp with time zone
);

ALTER TABLE public.sessions ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.sessions_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE public.snapshots (
    id text NOT NULL COLLATE pg_catalog."C",
    project text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL,
    automatic boolean NOT NULL,
    author bigint,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    sequence bigint NOT NULL,
    record_count integer NOT NULL,
    files text[] NOT NULL,
    records_v1 text NOT NULL
);

CREATE TABLE public.states (
    project text NOT NULL COLLATE pg_catalog."C",
    sequence bigint NOT NULL,
    yjs_v1 bytea NOT NULL
);

CREATE TABLE public.updates (
    project text NOT NULL COLLATE pg_catalog."C",
    sequence bigint NOT NULL,
    author bigint NOT NULL,
    yjs_v1 bytea NOT NULL
);

CREATE TABLE public.upkeep (
    project text NOT NULL COLLATE pg_catalog."C",
    history_bytes bigint DEFAULT 0 NOT NULL,
    counted_through bigint DEFAULT 0 NOT NULL,
    tidied_at timestamp with time zone
);

COPY public.accounts (id, name, password_hash, admin, disabled, quota_bytes, created_at, public_id, deleted_at, must_change_password, create_projects, create_agents, create_releases) FROM stdin;
1	admin	$argon2id$v=19$m=64,t=2,p=1$1OSb8NHVKr6GawGb+xCYYA$r6LxLOD7B5r3+AGWaf+1OMrGbh8Jg0ED2Sq54s7id2Y	t	f	1000000000	2026-12-31 02:50:11.76619+00	12aea7f2581547f495cfbb2b3230448e	\N	f	default	default	default
2	member	$argon2id$v=19$m=64,t=2,p=1$W5z/65bK2AkKl7/yASHk8Q$NlcvdJmDKp6kBO7Hz9684Qro797BdmTi7v/HLb+ITX0	f	f	1000000000	2026-12-31 02:50:11.847514+00	206e43b88bf94c0bb997d8a55b134c06	\N	f	default	default	default
3	gone		f	t	1000000000	2026-12-31 02:50:19.136441+00	d71115e517614e01ad265bdf4dadad54	2026-12-31 02:50:19.15128+00	t	default	default	default
4	barred	$argon2id$v=19$m=8,t=1,p=1$04bZdN8B0oDBDOBEnRV1nA$BUBThXENETvCAgzCCTbP0gnIquvL8UK3ka19OTGA0fA	f	t	5000000	2026-12-31 02:50:19.167058+00	ce1fa3f4ba254115b899961958d6b71f	\N	t	denied	default	default
\.

COPY public.agents (id, project, maker, name, role, token_sha256, paused, created_at, expires_at, used_at) FROM stdin;
RVyAw89Gc7g1	QyRF2G2EDJZ9	1	Builder	editor	bea9ca853f835ff65d8232c219f1d31b71152ca106b7b365aa7c7cb05de627d7	f	2026-12-31 02:50:17.859952+00	\N	2026-12-31 02:50:18.146751+00
7sxcqQVl7wN5	QyRF2G2EDJZ9	1	Scout	proposer	84b63e143b41e4b0c629454c0e0c0a20167832b8a13ae57680e2ee1cdd8a703a	f	2026-12-31 02:50:17.961156+00	\N	2026-12-31 02:50:18.264888+00
\.

COPY public.attempts (id, address, name_sha256, shown_name, failures, blocked, ends_at) FROM stdin;
\.

COPY public.audit (id, happened_at, actor, address, action, project, sentence) FROM stdin;
1	2026-12-31 02:50:11.830847+00	admin	127.0.0.1	session.start	\N	Signed in
2	2026-12-31 02:50:11.847514+00	admin	127.0.0.1	account.create	\N	Made the account "member"
3	2026-12-31 02:50:11.862568+00	admin	127.0.0.1	project.create	i9Wjk8tCLN7G	Made the project "Höhle"
4	2026-12-31 02:50:11.959716+00	admin	127.0.0.1	member.set	i9Wjk8tCLN7G	Gave "member" the role editor in the project "Höhle"
5	2026-12-31 02:50:12.260271+00	member	127.0.0.1	session.start	\N	Signed in
6	2026-12-31 02:50:16.900496+00	admin	127.0.0.1	session.start	\N	Signed in
7	2026-12-31 02:50:16.918449+00	admin	127.0.0.1	project.create	QyRF2G2EDJZ9	Made the project "Studio"
8	2026-12-31 02:50:17.859952+00	admin	127.0.0.1	agent.create	QyRF2G2EDJZ9	Made the agent "Builder" of "Studio", as editor
9	2026-12-31 02:50:17.961156+00	admin	127.0.0.1	agent.create	QyRF2G2EDJZ9	Made the agent "Scout" of "Studio", as proposer
10	2026-12-31 02:50:18.509762+00	admin	127.0.0.1	demo.offer	QyRF2G2EDJZ9	Offered the project "Studio" as a demo
11	2026-12-31 02:50:18.622276+00	admin	127.0.0.1	invitation.create	QyRF2G2EDJZ9	Made invitation SZ1JDDUmGjQT to "Studio", for 2 viewers
12	2026-12-31 02:50:18.725965+00	admin	127.0.0.1	token.create	\N	Made the token "Nightly"
13	2026-12-31 02:50:19.136441+00	admin	127.0.0.1	account.create	\N	Made the account "gone"
14	2026-12-31 02:50:19.15128+00	admin	127.0.0.1	account.delete	\N	Deleted the account "gone"
15	2026-12-31 02:50:19.167058+00	admin	127.0.0.1	account.create	\N	Made the account "barred"
16	2026-12-31 02:50:19.180521+00	admin	127.0.0.1	account.quota	\N	Set the quota of "barred" to 5 MB
17	2026-12-31 02:50:19.180521+00	admin	127.0.0.1	account.permission	\N	Set creating projects to denied for "barred"
18	2026-12-31 02:50:19.194692+00	admin	127.0.0.1	account.disable	\N	Disabled "barred"
19	2026-12-31 02:50:19.208755+00	admin	127.0.0.1	policy.change	\N	Let only administrators create agents
20	2026-12-31 02:50:19.223012+00	admin	127.0.0.1	project.create	AgfI8eFbzkh9	Made the project "Scrapped"
21	2026-12-31 02:50:19.328706+00	admin	127.0.0.1	project.trash	AgfI8eFbzkh9	Moved the project "Scrapped" to the trash
\.

COPY public.changes (project, sequence, author, stored_at, label, change_v1, update_sha256, agent, proposal, records, record_count, reverts, undoable, request_key, request_sha256, answer) FROM stdin;
i9Wjk8tCLN7G	1	1	2026-12-31 02:50:11.976676+00	Lay out the cave	{"label":"Lay out the cave","records":{"cave":{"created":true,"keys":{"background":{"after":"#202838"},"kind":{"after":"scene"},"name":{"after":"Cave"},"place":{"after":{"order":"a1","parent":null}}}},"ball":{"created":true,"keys":{"fill":{"after":"#e0a030"},"kind":{"after":"shape"},"name":{"after":"Ball"},"place":{"after":{"home":"cave","order":"a0","parent":"cave"}},"shape":{"after":"ellipse"},"size":{"after":[12,12]}}},"props":{"created":true,"keys":{"kind":{"after":"group"},"name":{"after":"Props"},"place":{"after":{"home":"cave","order":"a1","parent":"cave"}},"position":{"after":[100.5,-20]},"property/depth":{"after":3}}},"sign":{"created":true,"keys":{"kind":{"after":"text"},"name":{"after":"Sign"},"place":{"after":{"home":"cave","order":"a0","parent":"props"}},"rotation":{"after":15},"text":{"after":"Größe →\\n\\"two\\" lines"}}},"spare":{"created":true,"keys":{"kind":{"after":"group"},"name":{"after":"Spare"},"place":{"after":{"home":"cave","order":"a2","parent":"cave"}}}},"other":{"created":true,"keys":{"kind":{"after":"unheard-of"},"notes":{"after":{"list":[1,null,true]}},"place":{"after":{"home":"cave","order":"a1","parent":"props"}}}}}}	\\x6f11702d3e6280177ae324ae2e8852d5d808dc5459e5edc285ed51ae1d1793ce	\N	\N	["cave","ball","props","sign","spare","other"]	6	\N	\N	\N	\N	\N
i9Wjk8tCLN7G	2	1	2026-12-31 02:50:12.036767+00	Import Tile.png	{"label":"Import Tile.png","records":{"1gprMGJ06YhS":{"created":true,"keys":{"file":{"after":"e0d5e9d7090d68b29c4b46b82001cfdc78776bda78134d2cabc5b7295b8409b8"},"kind":{"after":"texture"},"name":{"after":"Tile"},"place":{"after":{"order":"a2","parent":null}},"size":{"after":[16,16]},"source/key":{"after":"77e88c56e1c169bb"},"source/path":{"after":"Tile.png"},"source/state":{"after":"BOCGSYqjC5zEidzzHOladjWqJc31NX-A4f_fsgA3oEA4"}}}}}	\\xdc3cbf8efd40f3af07f918e9d26bedb25c3bf391cd80c529e1f8215f8557c7bf	\N	\N	["1gprMGJ06YhS"]	1	\N	\N	\N	\N	\N
i9Wjk8tCLN7G	3	2	2026-12-31 02:50:15.319909+00	Add a crate	{"label":"Add a crate","records":{"na3aUZCONlD9":{"created":true,"keys":{"flipX":{"after":true},"kind":{"after":"sprite"},"name":{"after":"Crate"},"place":{"after":{"home":"cave","order":"a2","parent":"props"}},"texture":{"after":"1gprMGJ06YhS"}}}}}	\\x448c6a100ed03ac76becfd10f0dd4418e6372198377f414913b4cc314ff8e2da	\N	\N	["na3aUZCONlD9"]	1	\N	\N	\N	\N	\N
i9Wjk8tCLN7G	4	2	2026-12-31 02:50:15.332792+00	Drop the spare	{"label":"Drop the spare","records":{"spare":{"keys":{"deleted":{"after":true}}}}}	\\x2f1eb1cf67136989b37f6522262062f15e3ff8fb993904b887e54df4e4b22f76	\N	\N	["spare"]	1	\N	\N	\N	\N	\N
i9Wjk8tCLN7G	5	2	2026-12-31 02:50:15.344501+00	Turn the sign	{"label":"Turn the sign","records":{"sign":{"keys":{"rotation":{"before":15,"after":45}}}}}	\\x43ef4797ac35e1653cff8dd96bb72fd87b0de67acb8930b8af01498efec57818	\N	\N	["sign"]	1	\N	\N	\N	\N	\N
QyRF2G2EDJZ9	1	1	2026-12-31 02:50:17.132056+00	Import yard.tmx	{"label":"Import yard.tmx","records":{"ChgZ0EDlsX8h":{"created":true,"keys":{"background":{"after":"#304050"},"kind":{"after":"scene"},"name":{"after":"yard"},"place":{"after":{"order":"a1","parent":null}},"property/music":{"after":"yard.ogg"},"source/key":{"after":"76281584f2f7b67d"},"source/path":{"after":"yard.tmx"},"source/state":{"after":"-78LbNi9XMT3CZBOSa1zYLBOCGSkt2_zKEidzzA6MB2qJ5SvhH-vX_J"},"source/tiled":{"after":{"grid":{"cellSize":[16,16],"hexSide":0,"orientation":"orthogonal","renderOrder":"right-down","staggerAxis":"y","staggerIndex":"odd"},"height":8,"json":false,"nextlayerid":3,"nextobjectid":6,"tilesets":[],"version":"1.10","width":10}}}},"7lL9IqeZQSju":{"created":true,"keys":{"kind":{"after":"group"},"name":{"after":"Hills"},"opacity":{"after":0.75},"parallax":{"after":[0.5,0.25]},"place":{"after":{"home":"ChgZ0EDlsX8h","order":"a0","parent":"ChgZ0EDlsX8h"}},"property/depth":{"after":-2},"propertyType/depth":{"after":"int"},"sortY":{"after":true},"source/id":{"after":1},"source/key":{"after":"ChgZ0E layer 1"},"source/state":{"after":"-78LbgfMnmm5ULIBsi96uTE7XY-znhgwFEidzzZa8KiYK0P7QKI1xUBKBWd50yVTW2l_qIN3xv4rWx4kJhFTJgHcy-e4KX056uj"},"source/tiled":{"after":{"layer":"objectgroup"}}}},"QHtzOrrm3ZlY":{"created":true,"keys":{"fill":{"after":"#a0a0a430"},"kind":{"after":"shape"},"name":{"after":"Ridge"},"place":{"after":{"home":"ChgZ0EDlsX8h","order":"a0","parent":"7lL9IqeZQSju"}},"points":{"after":[[0,0],[48,-32],[96,0]]},"position":{"after":[0,64]},"shape":{"after":"polygon"},"source/id":{"after":1},"source/key":{"after":"ChgZ0E object 1"},"source/state":{"after":"55FuGL11b4H5ULIB7m1Nc-6BFD7W-T5P-EidzzdqUBcBKBWd50yVTW2T-Ewb_DVtZJgsTKKQ1h4p2xe-OZ3Q3rTwzQEdE0yVTW2"},"stroke":{"after":"#a0a0a4"},"strokeWidth":{"after":1}}},"Aw4VV43VQmIb":{"created":true,"keys":{"kind":{"after":"group"},"name":{"after":"Things"},"place":{"after":{"home":"ChgZ0EDlsX8h","order":"a1","parent":"ChgZ0EDlsX8h"}},"position":{"after":[4,8]},"sortY":{"after":true},"source/id":{"after":2},"source/key":{"after":"ChgZ0E layer 2"},"source/state":{"after":"-78LbzeIUKA5ULIByeNKx2E7XY-znhgwFEidzzotR9HXKBWd5Ltdkawxe-OZ2tmDcK"},"source/tiled":{"after":{"color":"#e0a030","layer":"objectgroup"}}}},"8eqGhksLtxVC":{"created":true,"keys":{"class":{"after":"Door"},"fill":{"after":"#e0a03030"},"kind":{"after":"shape"},"name":{"after":"Gate"},"pivot":{"after":[0,0]},"place":{"after":{"home":"ChgZ0EDlsX8h","order":"a0","parent":"Aw4VV43VQmIb"}},"position":{"after":[32,80]},"property/glow":{"after":"#ff800080"},"property/greeting":{"after":"Grüß dich"},"property/keys":{"after":3},"property/locked":{"after":true},"property/loot":{"after":{"coins":12}},"property/opener":{"after":"gGUSoN9TXH0h"},"property/sound":{"after":"creak.wav"},"property/weight":{"after":2.5},"propertyType/glow":{"after":"color"},"propertyType/keys":{"after":"int"},"propertyType/opener":{"after":"reference"},"propertyType/sound":{"after":"file"},"size":{"after":[16,32]},"source/id":{"after":2},"source/key":{"after":"ChgZ0E object 2"},"source/property/loot":{"after":{"members":{"coins":{"type":"int"}},"propertytype":"Loot","type":"class"}},"source/state":{"after":"1YEkZi9mUIQ5ULIBQ_jWPB6BFD74Q816s9EaqnjwXy2OEidzztX1lpUHNu9u-W8959K2ESW-I_EkwKBWd5LtdkawVzN8RN0a936WqJc3fl2IqiaEzWUZ6NwwEaxaHsuOHXNHc83ncYqc3YwefNFEFTJgHcfu21Ze9pklzgsTKKB1Wtnyj3E0PDDn774om0fFzD5vXJrWS81CgUSUvrYUprBjwji9wewYyznhgwFxe-OZfcyQ7izQEdE0yVTW2"},"stroke":{"after":"#e0a030"},"strokeWidth":{"after":1}}},"gGUSoN9TXH0h":{"created":true,"keys":{"kind":{"after":"group"},"name":{"after":"Lever"},"place":{"after":{"home":"ChgZ0EDlsX8h","order":"a1","parent":"Aw4VV43VQmIb"}},"position":{"after":[72,96]},"source/id":{"after":3},"source/key":{"after":"ChgZ0E object 3"},"source/state":{"after":"-78LbDjKGPe5ULIB7H3e6xEidzzZBnoR4KBWd5i9mUIQxe-OZq8uOml"},"source/tiled":{"after":{"form":"point"}}}},"trAe9ovfJQ2T":{"created":true,"keys":{"fill":{"after":"#e0a03030"},"kind":{"after":"shape"},"name":{"after":"Well"},"pivot":{"after":[0,0]},"place":{"after":{"home":"ChgZ0EDlsX8h","order":"a2","parent":"Aw4VV43VQmIb"}},"position":{"after":[96,88]},"shape":{"after":"ellipse"},"size":{"after":[24,24]},"source/id":{"after":4},"source/key":{"after":"ChgZ0E object 4"},"source/state":{"after":"55FuGOfLGuY5ULIB27n45r6BFD74Q816s9EaqnjwXy2OEidzzFhmlU_KBWd53duqBvWqJc3qo1iDXgsTKKB1Wtnyxe-OZS9IyA6zQEdE0yVTW2"},"stroke":{"after":"#e0a030"},"strokeWidth":{"after":1}}},"J6TwAP3lzkry":{"created":true,"keys":{"fontSize":{"after":16},"kind":{"after":"text"},"name":{"after":"Notice"},"pivot":{"after":[0,0]},"place":{"after":{"home":"ChgZ0EDlsX8h","order":"a3","parent":"Aw4VV43VQmIb"}},"position":{"after":[8,8]},"source/id":{"after":5},"source/key":{"after":"ChgZ0E object 5"},"source/state":{"after":"-78LbgTV8ZJ5ULIBgxpQH-9EaqnjwXy2OEidzzqlbq3eKBWd5sORorBZCo3ukOmPUZqTeDmSs_EqTxStmMOTaO1Qxe-OZmMD7ss"},"source/tiled":{"after":{"box":[80,20]}},"text":{"after":"Keep out"},"wrapWidth":{"after":80}}},"settings0000":{"keys":{"startScene":{"after":"ChgZ0EDlsX8h"}}}}}	\\x59f0668108863ab14f3d2f529edefaf1f83d5c77202691412c8c39a89dc11403	\N	\N	["ChgZ0EDlsX8h","7lL9IqeZQSju","QHtzOrrm3ZlY","Aw4VV43VQmIb","8eqGhksLtxVC","gGUSoN9TXH0h","trAe9ovfJQ2T","J6TwAP3lzkry","settings0000"]	9	\N	\N	\N	\N	\N
QyRF2G2EDJZ9	2	1	2026-12-31 02:50:17.354166+00	Ask about the gate	{"label":"Ask about the gate","records":{"1j8GPlYvpeg1":{"created":true,"keys":{"at":{"after":[4,8]},"author":{"after":"admin"},"kind":{"after":"comment"},"on":{"after":"8eqGhksLtxVC"},"place":{"after":{"order":"a2","parent":null}},"text":{"after":"Too wide?"},"time":{"after":"2026-12-31T02:50:17Z"}}},"6TV2xEgDtvnl":{"created":true,"keys":{"author":{"after":"admin"},"kind":{"after":"reply"},"place":{"after":{"order":"a0","parent":"1j8GPlYvpeg1"}},"text":{"after":"Schön so."},"time":{"after":"2026-12-31T02:50:17Z"}}}}}	\\x451f40b81efe62e3b58383e514c986bd452c006bb748557de4f38ec876c4c954	\N	\N	["1j8GPlYvpeg1","6TV2xEgDtvnl"]	2	\N	\N	\N	\N	\N
QyRF2G2EDJZ9	3	1	2026-12-31 02:50:18.151855+00	Turn the gate	{"label":"Turn the gate","records":{"8eqGhksLtxVC":{"keys":{"rotation":{"after":90}}}}}	\\x7b39e5ce94daabcbaf1c0022fcafa9e6f3e1cc9e2029848d16786648825d3bb9	RVyAw89Gc7g1	\N	["8eqGhksLtxVC"]	1	\N	t	9b473845f684444f80a26586ae298d2ba491752cc70b893cc653d943b6fa2ac2	9f6fa7cf4bc2191f26bc3b25eb2bbb4b52b089fe9caf921b63693d51326514ac	{"created":{},"label":"Turn the gate","changed":1}
QyRF2G2EDJZ9	4	1	2026-12-31 02:50:18.498372+00	Fill in the well	{"label":"Fill in the well","records":{"trAe9ovfJQ2T":{"keys":{"deleted":{"after":true}}}}}	\\x3175aa0cc8498c98ef1c9d59c2991c6e50bd4e402e44ebea26a628a9560704a8	\N	\N	["trAe9ovfJQ2T"]	1	\N	\N	\N	\N	\N
\.

COPY public.deletions (project, record_sha256, record, seen_at) FROM stdin;
\.

COPY public.demos (project, link, snapshot) FROM stdin;
QyRF2G2EDJZ9	Tj5AbXlIny0ESkZNtRchE4	QoKy0BkG4CEp
\.

COPY public.dropped_projects (id) FROM stdin;
\.

COPY public.file_chunks (sha256, start, content) FROM stdin;
e0d5e9d7090d68b29c4b46b82001cfdc78776bda78134d2cabc5b7295b8409b8	0	\\x89504e470d0a1a0a0000000d49484452000000100000001008060000001ff3ff61000000017352474200aece1ce9000000c349444154388da553410a8330109c98fa008fa5203df622484e7e412fbec657f81a2ffa0b11fc815072f40112eda1183698c662e6b8cc4cb23bbbecf9ca367820f01103c0cd562c85429128dca3efe7e4ccd08e1c4dcf0f5c465b78441baa7c411aafd6d7862940dd8578cf4cd78c165c620048e31555be18356d500ae514539352a8a3419128abc006cad506fbc0fe01e57ac7a80d2499ec19a42d85763c66fc0b94ab0d9a9e6398ce3b1aa6c05828435177a1d3645f240a663ba6cbab7c05de317e00aadb451bf4952bdb0000000049454e44ae426082
\.

COPY public.files (project, sha256, bytes, uploader, uploaded_at, unnamed_since) FROM stdin;
i9Wjk8tCLN7G	e0d5e9d7090d68b29c4b46b82001cfdc78776bda78134d2cabc5b7295b8409b8	265	1	2026-12-31 02:50:12.033303+00	\N
\.

COPY public.idle_requests (agent, request_key, request_sha256, answer, created_at) FROM stdin;
\.

COPY public.invitations (id, project, maker, role, code_sha256, created_at, expires_at, uses, max_uses, revoked) FROM stdin;
SZ1JDDUmGjQT	QyRF2G2EDJZ9	1	viewer	433c59ddef939e707a58bb52ec1ba0a53cf25e0edb534dfa79251351cc9b50cb	2026-12-31 02:50:18.622276+00	2027-12-31 02:50:18.622276+00	0	2	f
\.

COPY public.members (project, account, role) FROM stdin;
i9Wjk8tCLN7G	1	owner
i9Wjk8tCLN7G	2	editor
QyRF2G2EDJZ9	1	owner
AgfI8eFbzkh9	1	owner
\.

COPY public.migrations (version, applied_at) FROM stdin;
1	2026-12-31 02:50:11.712676+00
2	2026-12-31 02:50:11.712676+00
3	2026-12-31 02:50:11.712676+00
4	2026-12-31 02:50:11.712676+00
5	2026-12-31 02:50:11.712676+00
6	2026-12-31 02:50:11.712676+00
7	2026-12-31 02:50:11.712676+00
\.

COPY public.policy (only_admins_create_projects, only_admins_create_agents, only_admins_create_releases, invitations_make_accounts) FROM stdin;
f	t	f	t
\.

COPY public.projects (id, name, creator, created_at, updated_at, keeper, trashed_at) FROM stdin;
i9Wjk8tCLN7G	Höhle	1	2026-12-31 02:50:11.862568+00	2026-12-31 02:50:15.319909+00	1	\N
QyRF2G2EDJZ9	Studio	1	2026-12-31 02:50:16.918449+00	2026-12-31 02:50:18.151855+00	1	\N
AgfI8eFbzkh9	Scrapped	1	2026-12-31 02:50:19.223012+00	2026-12-31 02:50:19.223012+00	1	2026-12-31 02:50:19.328706+00
\.

COPY public.proposals (id, project, agent, label, plan_v1, request_key, request_sha256, state, created_at, decided_at, decided_by, reason, answer) FROM stdin;
Rx4xcqXMktfS	QyRF2G2EDJZ9	7sxcqQVl7wN5	Move the gate	{"steps":[{"command":"set","id":"8eqGhksLtxVC","values":{"position":[1,2]}}],"label":"Move the gate"}	\N	\N	pending	2026-12-31 02:50:18.267119+00	\N	\N	\N	\N
\.

COPY public.releases (id, project, code, name, version, author, created_at, updated_at, files, records_v1) FROM stdin;
\.

COPY public.reservations (project, after_sequence, bytes, expires_at) FROM stdin;
\.

COPY public.server_starts (latest) FROM stdin;
2
\.

COPY public.sessions (id, account, token_sha256, created_at, label, address, client, used_at, expires_at) FROM stdin;
1	1	39cdd5200c897d06de3ec32b8e7e4dba9c42728a7560a6a4c73833b3ff767ec7	2026-12-31 02:50:11.830847+00		127.0.0.1	Troupe CLI	2026-12-31 02:50:11.834117+00	\N
2	2	d5e3fab2a56a5d1276ee4f11db79cf9f323605c5d9612e715bebdc3a9fdd5c4e	2026-12-31 02:50:12.260271+00		127.0.0.1	Troupe CLI	2026-12-31 02:50:12.264782+00	\N
3	1	722b96dca53ebdfea5c3fb6a107aec8d657aa152607842bbc01149f601d575d5	2026-12-31 02:50:16.900496+00		127.0.0.1	Troupe CLI	2026-12-31 02:50:16.903301+00	\N
4	1	58f70eff6cfbe36c33f0976e2e5ea827ea3af40a4beb16977ed280aa5824d533	2026-12-31 02:50:18.725965+00	Nightly	127.0.0.1	Troupe CLI	\N	\N
\.

COPY public.snapshots (id, project, name, automatic, author, created_at, sequence, record_count, files, records_v1) FROM stdin;
lC20z4ys1dyJ	i9Wjk8tCLN7G	Before importing "Tile.png"	t	1	2026-12-31 02:50:12.027344+00	1	7	{}	{"settings0000":{"kind":"settings","place":{"order":"a0","parent":null}},"cave":{"background":"#202838","kind":"scene","name":"Cave","place":{"order":"a1","parent":null}},"ball":{"fill":"#e0a030","kind":"shape","name":"Ball","place":{"home":"cave","order":"a0","parent":"cave"},"shape":"ellipse","size":[12,12]},"props":{"kind":"group","name":"Props","place":{"home":"cave","order":"a1","parent":"cave"},"position":[100.5,-20],"property/depth":3},"sign":{"kind":"text","name":"Sign","place":{"home":"cave","order":"a0","parent":"props"},"rotation":15,"text":"Größe →\\n\\"two\\" lines"},"other":{"kind":"unheard-of","notes":{"list":[1,null,true]},"place":{"home":"cave","order":"a1","parent":"props"}},"spare":{"kind":"group","name":"Spare","place":{"home":"cave","order":"a2","parent":"cave"}}}
JQZT62cwmelh	QyRF2G2EDJZ9	First draft	f	1	2026-12-31 02:50:17.367265+00	2	9	{}	{"settings0000":{"kind":"settings","place":{"order":"a0","parent":null},"startScene":"ChgZ0EDlsX8h"},"ChgZ0EDlsX8h":{"background":"#304050","kind":"scene","name":"yard","place":{"order":"a1","parent":null},"property/music":"yard.ogg","source/key":"76281584f2f7b67d","source/path":"yard.tmx","source/state":"-78LbNi9XMT3CZBOSa1zYLBOCGSkt2_zKEidzzA6MB2qJ5SvhH-vX_J","source/tiled":{"grid":{"cellSize":[16,16],"hexSide":0,"orientation":"orthogonal","renderOrder":"right-down","staggerAxis":"y","staggerIndex":"odd"},"height":8,"json":false,"nextlayerid":3,"nextobjectid":6,"tilesets":[],"version":"1.10","width":10}},"7lL9IqeZQSju":{"kind":"group","name":"Hills","opacity":0.75,"parallax":[0.5,0.25],"place":{"home":"ChgZ0EDlsX8h","order":"a0","parent":"ChgZ0EDlsX8h"},"property/depth":-2,"propertyType/depth":"int","sortY":true,"source/id":1,"source/key":"ChgZ0E layer 1","source/state":"-78LbgfMnmm5ULIBsi96uTE7XY-znhgwFEidzzZa8KiYK0P7QKI1xUBKBWd50yVTW2l_qIN3xv4rWx4kJhFTJgHcy-e4KX056uj","source/tiled":{"layer":"objectgroup"}},"QHtzOrrm3ZlY":{"fill":"#a0a0a430","kind":"shape","name":"Ridge","place":{"home":"ChgZ0EDlsX8h","order":"a0","parent":"7lL9IqeZQSju"},"points":[[0,0],[48,-32],[96,0]],"position":[0,64],"shape":"polygon","source/id":1,"source/key":"ChgZ0E object 1","source/state":"55FuGL11b4H5ULIB7m1Nc-6BFD7W-T5P-EidzzdqUBcBKBWd50yVTW2T-Ewb_DVtZJgsTKKQ1h4p2xe-OZ3Q3rTwzQEdE0yVTW2","stroke":"#a0a0a4","strokeWidth":1},"Aw4VV43VQmIb":{"kind":"group","name":"Things","place":{"home":"ChgZ0EDlsX8h","order":"a1","parent":"ChgZ0EDlsX8h"},"position":[4,8],"sortY":true,"source/id":2,"source/key":"ChgZ0E layer 2","source/state":"-78LbzeIUKA5ULIByeNKx2E7XY-znhgwFEidzzotR9HXKBWd5Ltdkawxe-OZ2tmDcK","source/tiled":{"color":"#e0a030","layer":"objectgroup"}},"8eqGhksLtxVC":{"class":"Door","fill":"#e0a03030","kind":"shape","name":"Gate","pivot":[0,0],"place":{"home":"ChgZ0EDlsX8h","order":"a0","parent":"Aw4VV43VQmIb"},"position":[32,80],"property/glow":"#ff800080","property/greeting":"Grüß dich","property/keys":3,"property/locked":true,"property/loot":{"coins":12},"property/opener":"gGUSoN9TXH0h","property/sound":"creak.wav","property/weight":2.5,"propertyType/glow":"color","propertyType/keys":"int","propertyType/opener":"reference","propertyType/sound":"file","size":[16,32],"source/id":2,"source/key":"ChgZ0E object 2","source/property/loot":{"members":{"coins":{"type":"int"}},"propertytype":"Loot","type":"class"},"source/state":"1YEkZi9mUIQ5ULIBQ_jWPB6BFD74Q816s9EaqnjwXy2OEidzztX1lpUHNu9u-W8959K2ESW-I_EkwKBWd5LtdkawVzN8RN0a936WqJc3fl2IqiaEzWUZ6NwwEaxaHsuOHXNHc83ncYqc3YwefNFEFTJgHcfu21Ze9pklzgsTKKB1Wtnyj3E0PDDn774om0fFzD5vXJrWS81CgUSUvrYUprBjwji9wewYyznhgwFxe-OZfcyQ7izQEdE0yVTW2","stroke":"#e0a030","strokeWidth":1},"gGUSoN9TXH0h":{"kind":"group","name":"Lever","place":{"home":"ChgZ0EDlsX8h","order":"a1","parent":"Aw4VV43VQmIb"},"position":[72,96],"source/id":3,"source/key":"ChgZ0E object 3","source/state":"-78LbDjKGPe5ULIB7H3e6xEidzzZBnoR4KBWd5i9mUIQxe-OZq8uOml","source/tiled":{"form":"point"}},"trAe9ovfJQ2T":{"fill":"#e0a03030","kind":"shape","name":"Well","pivot":[0,0],"place":{"home":"ChgZ0EDlsX8h","order":"a2","parent":"Aw4VV43VQmIb"},"position":[96,88],"shape":"ellipse","size":[24,24],"source/id":4,"source/key":"ChgZ0E object 4","source/state":"55FuGOfLGuY5ULIB27n45r6BFD74Q816s9EaqnjwXy2OEidzzFhmlU_KBWd53duqBvWqJc3qo1iDXgsTKKB1Wtnyxe-OZS9IyA6zQEdE0yVTW2","stroke":"#e0a030","strokeWidth":1},"J6TwAP3lzkry":{"fontSize":16,"kind":"text","name":"Notice","pivot":[0,0],"place":{"home":"ChgZ0EDlsX8h","order":"a3","parent":"Aw4VV43VQmIb"},"position":[8,8],"source/id":5,"source/key":"ChgZ0E object 5","source/state":"-78LbgTV8ZJ5ULIBgxpQH-9EaqnjwXy2OEidzzqlbq3eKBWd5sORorBZCo3ukOmPUZqTeDmSs_EqTxStmMOTaO1Qxe-OZmMD7ss","source/tiled":{"box":[80,20]},"text":"Keep out","wrapWidth":80}}
QoKy0BkG4CEp	QyRF2G2EDJZ9	Demo	f	1	2026-12-31 02:50:18.509762+00	4	8	{}	{"settings0000":{"kind":"settings","place":{"order":"a0","parent":null},"startScene":"ChgZ0EDlsX8h"},"ChgZ0EDlsX8h":{"background":"#304050","kind":"scene","name":"yard","place":{"order":"a1","parent":null},"property/music":"yard.ogg","source/key":"76281584f2f7b67d","source/path":"yard.tmx","source/state":"-78LbNi9XMT3CZBOSa1zYLBOCGSkt2_zKEidzzA6MB2qJ5SvhH-vX_J","source/tiled":{"grid":{"cellSize":[16,16],"hexSide":0,"orientation":"orthogonal","renderOrder":"right-down","staggerAxis":"y","staggerIndex":"odd"},"height":8,"json":false,"nextlayerid":3,"nextobjectid":6,"tilesets":[],"version":"1.10","width":10}},"7lL9IqeZQSju":{"kind":"group","name":"Hills","opacity":0.75,"parallax":[0.5,0.25],"place":{"home":"ChgZ0EDlsX8h","order":"a0","parent":"ChgZ0EDlsX8h"},"property/depth":-2,"propertyType/depth":"int","sortY":true,"source/id":1,"source/key":"ChgZ0E layer 1","source/state":"-78LbgfMnmm5ULIBsi96uTE7XY-znhgwFEidzzZa8KiYK0P7QKI1xUBKBWd50yVTW2l_qIN3xv4rWx4kJhFTJgHcy-e4KX056uj","source/tiled":{"layer":"objectgroup"}},"QHtzOrrm3ZlY":{"fill":"#a0a0a430","kind":"shape","name":"Ridge","place":{"home":"ChgZ0EDlsX8h","order":"a0","parent":"7lL9IqeZQSju"},"points":[[0,0],[48,-32],[96,0]],"position":[0,64],"shape":"polygon","source/id":1,"source/key":"ChgZ0E object 1","source/state":"55FuGL11b4H5ULIB7m1Nc-6BFD7W-T5P-EidzzdqUBcBKBWd50yVTW2T-Ewb_DVtZJgsTKKQ1h4p2xe-OZ3Q3rTwzQEdE0yVTW2","stroke":"#a0a0a4","strokeWidth":1},"Aw4VV43VQmIb":{"kind":"group","name":"Things","place":{"home":"ChgZ0EDlsX8h","order":"a1","parent":"ChgZ0EDlsX8h"},"position":[4,8],"sortY":true,"source/id":2,"source/key":"ChgZ0E layer 2","source/state":"-78LbzeIUKA5ULIByeNKx2E7XY-znhgwFEidzzotR9HXKBWd5Ltdkawxe-OZ2tmDcK","source/tiled":{"color":"#e0a030","layer":"objectgroup"}},"8eqGhksLtxVC":{"class":"Door","fill":"#e0a03030","kind":"shape","name":"Gate","pivot":[0,0],"place":{"home":"ChgZ0EDlsX8h","order":"a0","parent":"Aw4VV43VQmIb"},"position":[32,80],"property/glow":"#ff800080","property/greeting":"Grüß dich","property/keys":3,"property/locked":true,"property/loot":{"coins":12},"property/opener":"gGUSoN9TXH0h","property/sound":"creak.wav","property/weight":2.5,"propertyType/glow":"color","propertyType/keys":"int","propertyType/opener":"reference","propertyType/sound":"file","rotation":90,"size":[16,32],"source/id":2,"source/key":"ChgZ0E object 2","source/property/loot":{"members":{"coins":{"type":"int"}},"propertytype":"Loot","type":"class"},"source/state":"1YEkZi9mUIQ5ULIBQ_jWPB6BFD74Q816s9EaqnjwXy2OEidzztX1lpUHNu9u-W8959K2ESW-I_EkwKBWd5LtdkawVzN8RN0a936WqJc3fl2IqiaEzWUZ6NwwEaxaHsuOHXNHc83ncYqc3YwefNFEFTJgHcfu21Ze9pklzgsTKKB1Wtnyj3E0PDDn774om0fFzD5vXJrWS81CgUSUvrYUprBjwji9wewYyznhgwFxe-OZfcyQ7izQEdE0yVTW2","stroke":"#e0a030","strokeWidth":1},"gGUSoN9TXH0h":{"kind":"group","name":"Lever","place":{"home":"ChgZ0EDlsX8h","order":"a1","parent":"Aw4VV43VQmIb"},"position":[72,96],"source/id":3,"source/key":"ChgZ0E object 3","source/state":"-78LbDjKGPe5ULIB7H3e6xEidzzZBnoR4KBWd5i9mUIQxe-OZq8uOml","source/tiled":{"form":"point"}},"J6TwAP3lzkry":{"fontSize":16,"kind":"text","name":"Notice","pivot":[0,0],"place":{"home":"ChgZ0EDlsX8h","order":"a3","parent":"Aw4VV43VQmIb"},"position":[8,8],"source/id":5,"source/key":"ChgZ0E object 5","source/state":"-78LbgTV8ZJ5ULIBgxpQH-9EaqnjwXy2OEidzzqlbq3eKBWd5sORorBZCo3ukOmPUZqTeDmSs_EqTxStmMOTaO1Qxe-OZmMD7ss","source/tiled":{"box":[80,20]},"text":"Keep out","wrapWidth":80}}
\.

COPY public.states (project, sequence, yjs_v1) FROM stdin;
i9Wjk8tCLN7G	1	\\x0203a6fac69e88e1c604002701077265636f7264730c73657474696e677330303030012800a6fac69e88e1c60400046b696e6401770873657474696e67732800a6fac69e88e1c6040005706c616365017602056f726465727702613006706172656e747e20bdec83e8c9b09c04002701077265636f7264730463617665012800bdec83e8c9b09c04000a6261636b67726f756e64017707233230323833382800bdec83e8c9b09c0400046b696e640177057363656e652800bdec83e8c9b09c0400046e616d65017704436176652800bdec83e8c9b09c040005706c61636501760206706172656e747e056f72646572770261312701077265636f7264730462616c6c012800bdec83e8c9b09c04050466696c6c017707236530613033302800bdec83e8c9b09c0405046b696e6401770573686170652800bdec83e8c9b09c0405046e616d6501770442616c6c2800bdec83e8c9b09c040505706c61636501760306706172656e74770463617665056f726465727702613004686f6d657704636176652800bdec83e8c9b09c0405057368617065017707656c6c697073652800bdec83e8c9b09c04050473697a650175027c414000007c414000002701077265636f7264730570726f7073012800bdec83e8c9b09c040c046b696e6401770567726f75702800bdec83e8c9b09c040c046e616d6501770550726f70732800bdec83e8c9b09c040c05706c61636501760306706172656e7477046361766504686f6d65770463617665056f72646572770261312800bdec83e8c9b09c040c08706f736974696f6e0175027c42c900007cc1a000002800bdec83e8c9b09c040c0e70726f70657274792f6465707468017c404000002701077265636f726473047369676e012800bdec83e8c9b09c0412046b696e64017704746578742800bdec83e8c9b09c0412046e616d650177045369676e2800bdec83e8c9b09c041205706c61636501760304686f6d65770463617665056f726465727702613006706172656e74770570726f70732800bdec83e8c9b09c041208726f746174696f6e017c417000002800bdec83e8c9b09c041204746578740177174772c3b6c39f6520e286920a2274776f22206c696e65732701077265636f726473057370617265012800bdec83e8c9b09c0418046b696e6401770567726f75702800bdec83e8c9b09c0418046e616d6501770553706172652800bdec83e8c9b09c041805706c61636501760304686f6d6577046361766506706172656e74770463617665056f72646572770261322701077265636f726473056f74686572012800bdec83e8c9b09c041c046b696e6401770a756e68656172642d6f662800bdec83e8c9b09c041c056e6f746573017601046c69737475037c3f8000007e782800bdec83e8c9b09c041c05706c616365017603056f726465727702613104686f6d6577046361766506706172656e74770570726f707300
QyRF2G2EDJZ9	0	\\x01039ecdade0c3fd9002002701077265636f7264730c73657474696e6773303030300128009ecdade0c3fd900200046b696e6401770873657474696e677328009ecdade0c3fd90020005706c61636501760206706172656e747e056f726465727702613000
AgfI8eFbzkh9	0	\\x0103a28eb0bea5c68205002701077265636f7264730c73657474696e677330303030012800a28eb0bea5c6820500046b696e6401770873657474696e67732800a28eb0bea5c682050005706c616365017602056f726465727702613006706172656e747e00
\.

COPY public.updates (project, sequence, author, yjs_v1) FROM stdin;
i9Wjk8tCLN7G	2	1	\\x0109ff9b87f293c6a403002701077265636f7264730c316770724d474a3036596853012800ff9b87f293c6a403000466696c65017740653064356539643730393064363862323963346234366238323030316366646337383737366264613738313334643263616263356237323935623834303962382800ff9b87f293c6a40300046b696e64017707746578747572652800ff9b87f293c6a40300046e616d6501770454696c652800ff9b87f293c6a4030005706c616365017602056f726465727702613206706172656e747e2800ff9b87f293c6a403000473697a650175027c418000007c418000002800ff9b87f293c6a403000a736f757263652f6b6579017710373765383863353665316331363962622800ff9b87f293c6a403000b736f757263652f7061746801770854696c652e706e672800ff9b87f293c6a403000c736f757263652f737461746501772c424f43475359716a43357a4569647a7a484f6c61646a57714a6333314e582d4134665f66736741336f45413400
i9Wjk8tCLN7G	3	2	\\x01068bc7d9beb7bddd06002701077265636f7264730c6e613361555a434f4e6c44390128008bc7d9beb7bddd060005666c697058017828008bc7d9beb7bddd0600046b696e6401770673707269746528008bc7d9beb7bddd0600046e616d65017705437261746528008bc7d9beb7bddd060005706c61636501760304686f6d65770463617665056f726465727702613206706172656e74770570726f707328008bc7d9beb7bddd0600077465787475726501770c316770724d474a303659685300
i9Wjk8tCLN7G	4	2	\\x01018bc7d9beb7bddd06062800bdec83e8c9b09c04180764656c65746564017800
i9Wjk8tCLN7G	5	2	\\x01018bc7d9beb7bddd0607a8bdec83e8c9b09c0416017c4234000001bdec83e8c9b09c04011601
QyRF2G2EDJZ9	1	1	\\x016e8eca9e81f2808101002701077265636f7264730c4368675a3045446c735838680128008eca9e81f2808101000a6261636b67726f756e640177072333303430353028008eca9e81f280810100046b696e640177057363656e6528008eca9e81f280810100046e616d650177047961726428008eca9e81f28081010005706c61636501760206706172656e747e056f726465727702613128008eca9e81f2808101000e70726f70657274792f6d75736963017708796172642e6f676728008eca9e81f2808101000a736f757263652f6b65790177103736323831353834663266376236376428008eca9e81f2808101000b736f757263652f70617468017708796172642e746d7828008eca9e81f2808101000c736f757263652f73746174650177372d37384c624e6939584d5433435a424f5361317a594c424f4347536b74325f7a4b4569647a7a41364d4232714a35537668482d76585f4a28008eca9e81f2808101000c736f757263652f74696c6564017608066865696768747c410000000776657273696f6e7704312e31300c6e6578746f626a65637469647c40c000000b6e6578746c6179657269647c40400000046772696476060b6f7269656e746174696f6e770a6f7274686f676f6e616c0c73746167676572496e64657877036f64640b72656e6465724f72646572770a72696768742d646f776e07686578536964657c000000000b73746167676572417869737701790863656c6c53697a6575027c418000007c418000000874696c65736574737500046a736f6e790577696474687c412000002701077265636f7264730c376c4c394971655a51536a750128008eca9e81f28081010a046b696e6401770567726f757028008eca9e81f28081010a046e616d6501770548696c6c7328008eca9e81f28081010a076f706163697479017c3f40000028008eca9e81f28081010a08706172616c6c61780175027c3f0000007c3e80000028008eca9e81f28081010a05706c61636501760304686f6d65770c4368675a3045446c7358386806706172656e74770c4368675a3045446c73583868056f726465727702613028008eca9e81f28081010a0e70726f70657274792f6465707468017cc000000028008eca9e81f28081010a1270726f7065727479547970652f6465707468017703696e7428008eca9e81f28081010a05736f727459017828008eca9e81f28081010a09736f757263652f6964017c3f80000028008eca9e81f28081010a0a736f757263652f6b657901770e4368675a3045206c61796572203128008eca9e81f28081010a0c736f757263652f73746174650177632d37384c6267664d6e6d6d35554c4942736939367554453758592d7a6e686777464569647a7a5a61384b69594b305037514b49317855424b425764353079565457326c5f71494e33787634725778346b4a6846544a674863792d65344b58303536756a28008eca9e81f28081010a0c736f757263652f74696c6564017601056c61796572770b6f626a65637467726f75702701077265636f7264730c5148747a4f72726d335a6c590128008eca9e81f2808101170466696c6c01770923613061306134333028008eca9e81f280810117046b696e64017705736861706528008eca9e81f280810117046e616d65017705526964676528008eca9e81f28081011705706c61636501760306706172656e74770c376c4c394971655a51536a7504686f6d65770c4368675a3045446c73583868056f726465727702613028008eca9e81f28081011706706f696e747301750375027c000000007c0000000075027c424000007cc200000075027c42c000007c0000000028008eca9e81f28081011708706f736974696f6e0175027c000000007c4280000028008eca9e81f280810117057368617065017707706f6c79676f6e28008eca9e81f28081011709736f757263652f6964017c3f80000028008eca9e81f2808101170a736f757263652f6b657901770f4368675a3045206f626a656374203128008eca9e81f2808101170c736f757263652f737461746501776335354675474c313162344835554c4942376d314e632d3642464437572d5435502d4569647a7a6471554263424b42576435307956545732542d4577625f4456745a4a6773544b4b51316834703278652d4f5a3351337254777a5145644530795654573228008eca9e81f280810117067374726f6b650177072361306130613428008eca9e81f2808101170b7374726f6b655769647468017c3f8000002701077265636f7264730c4177345656343356516d49620128008eca9e81f280810124046b696e6401770567726f757028008eca9e81f280810124046e616d650177065468696e677328008eca9e81f28081012405706c616365017603056f726465727702613104686f6d65770c4368675a3045446c7358386806706172656e74770c4368675a3045446c7358386828008eca9e81f28081012408706f736974696f6e0175027c408000007c4100000028008eca9e81f28081012405736f727459017828008eca9e81f28081012409736f757263652f6964017c4000000028008eca9e81f2808101240a736f757263652f6b657901770e4368675a3045206c61796572203228008eca9e81f2808101240c736f757263652f73746174650177422d37384c627a6549554b4135554c494279654e4b7832453758592d7a6e686777464569647a7a6f74523948584b425764354c74646b617778652d4f5a32746d44634b28008eca9e81f2808101240c736f757263652f74696c656401760205636f6c6f72770723653061303330056c61796572770b6f626a65637467726f75702701077265636f7264730c38657147686b734c747856430128008eca9e81f28081012e05636c617373017704446f6f7228008eca9e81f28081012e0466696c6c01770923653061303330333028008eca9e81f28081012e046b696e64017705736861706528008eca9e81f28081012e046e616d650177044761746528008eca9e81f28081012e057069766f740175027c000000007c0000000028008eca9e81f28081012e05706c616365017603056f726465727702613006706172656e74770c4177345656343356516d496204686f6d65770c4368675a3045446c7358386828008eca9e81f28081012e08706f736974696f6e0175027c420000007c42a0000028008eca9e81f28081012e0d70726f70657274792f676c6f7701770923666638303030383028008eca9e81f28081012e1170726f70657274792f6772656574696e6701770b4772c3bcc39f206469636828008eca9e81f28081012e0d70726f70657274792f6b657973017c4040000028008eca9e81f28081012e0f70726f70657274792f6c6f636b6564017828008eca9e81f28081012e0d70726f70657274792f6c6f6f7401760105636f696e737c4140000028008eca9e81f28081012e0f70726f70657274792f6f70656e657201770c674755536f4e39545848306828008eca9e81f28081012e0e70726f70657274792f736f756e64017709637265616b2e77617628008eca9e81f28081012e0f70726f70657274792f776569676874017c4020000028008eca9e81f28081012e1170726f7065727479547970652f676c6f77017705636f6c6f7228008eca9e81f28081012e1170726f7065727479547970652f6b657973017703696e7428008eca9e81f28081012e1370726f7065727479547970652f6f70656e65720177097265666572656e636528008eca9e81f28081012e1270726f7065727479547970652f736f756e6401770466696c6528008eca9e81f28081012e0473697a650175027c418000007c4200000028008eca9e81f28081012e09736f757263652f6964017c4000000028008eca9e81f28081012e0a736f757263652f6b657901770f4368675a3045206f626a656374203228008eca9e81f28081012e14736f757263652f70726f70657274792f6c6f6f7401760304747970657705636c617373076d656d62657273760105636f696e73760104747970657703696e740c70726f70657274797479706577044c6f6f7428008eca9e81f28081012e0c736f757263652f73746174650177fd013159456b5a69396d55495135554c4942515f6a5750423642464437345138313673394561716e6a775879324f4569647a7a7458316c7055484e7539752d57383935394b324553572d495f456b774b425764354c74646b6177567a4e38524e306139333657714a6333666c3249716961457a57555a364e7777456178614873754f48584e486338336e6359716333597765664e464546544a674863667532315a6539706b6c7a6773544b4b423157746e796a3345305044446e3737346f6d3066467a443576584a72575338314367555355767259557072426a776a693977657759797a6e6867774678652d4f5a6663795137697a5145644530795654573228008eca9e81f28081012e067374726f6b650177072365306130333028008eca9e81f28081012e0b7374726f6b655769647468017c3f8000002701077265636f7264730c674755536f4e3954584830680128008eca9e81f280810149046b696e6401770567726f757028008eca9e81f280810149046e616d650177054c6576657228008eca9e81f28081014905706c616365017603056f726465727702613106706172656e74770c4177345656343356516d496204686f6d65770c4368675a3045446c7358386828008eca9e81f28081014908706f736974696f6e0175027c429000007c42c0000028008eca9e81f28081014909736f757263652f6964017c4040000028008eca9e81f2808101490a736f757263652f6b657901770f4368675a3045206f626a656374203328008eca9e81f2808101490c736f757263652f73746174650177372d37384c62446a4b47506535554c49423748336536784569647a7a5a426e6f52344b4257643569396d55495178652d4f5a7138754f6d6c28008eca9e81f2808101490c736f757263652f74696c656401760104666f726d7705706f696e742701077265636f7264730c74724165396f76664a5132540128008eca9e81f2808101520466696c6c01770923653061303330333028008eca9e81f280810152046b696e64017705736861706528008eca9e81f280810152046e616d6501770457656c6c28008eca9e81f280810152057069766f740175027c000000007c0000000028008eca9e81f28081015205706c616365017603056f726465727702613204686f6d65770c4368675a3045446c7358386806706172656e74770c4177345656343356516d496228008eca9e81f28081015208706f736974696f6e0175027c42c000007c42b0000028008eca9e81f280810152057368617065017707656c6c6970736528008eca9e81f2808101520473697a650175027c41c000007c41c0000028008eca9e81f28081015209736f757263652f6964017c4080000028008eca9e81f2808101520a736f757263652f6b657901770f4368675a3045206f626a656374203428008eca9e81f2808101520c736f757263652f737461746501776e35354675474f664c47755935554c494232376e3435723642464437345138313673394561716e6a775879324f4569647a7a46686d6c555f4b4257643533647571427657714a6333716f316944586773544b4b423157746e7978652d4f5a5339497941367a5145644530795654573228008eca9e81f280810152067374726f6b650177072365306130333028008eca9e81f2808101520b7374726f6b655769647468017c3f8000002701077265636f7264730c4a3654774150336c7a6b72790128008eca9e81f28081016008666f6e7453697a65017c4180000028008eca9e81f280810160046b696e640177047465787428008eca9e81f280810160046e616d650177064e6f7469636528008eca9e81f280810160057069766f740175027c000000007c0000000028008eca9e81f28081016005706c616365017603056f726465727702613304686f6d65770c4368675a3045446c7358386806706172656e74770c4177345656343356516d496228008eca9e81f28081016008706f736974696f6e0175027c410000007c4100000028008eca9e81f28081016009736f757263652f6964017c40a0000028008eca9e81f2808101600a736f757263652f6b657901770f4368675a3045206f626a656374203528008eca9e81f2808101600c736f757263652f73746174650177632d37384c62675456385a4a35554c494267787051482d394561716e6a775879324f4569647a7a716c627133654b42576435734f526f72425a436f33756b4f6d50555a715465446d53735f4571547853746d4d4f54614f315178652d4f5a6d4d4437737328008eca9e81f2808101600c736f757263652f74696c656401760103626f7875027c42a000007c41a0000028008eca9e81f28081016004746578740177084b656570206f757428008eca9e81f28081016009777261705769647468017c42a0000028009ecdade0c3fd9002000a73746172745363656e6501770c4368675a3045446c7358386800
QyRF2G2EDJZ9	2	1	\\x010e9b8cd2898dae8803002701077265636f7264730c316a3847506c5976706567310128009b8cd2898dae8803000261740175027c408000007c4100000028009b8cd2898dae88030006617574686f7201770561646d696e28009b8cd2898dae880300046b696e64017707636f6d6d656e7428009b8cd2898dae880300026f6e01770c38657147686b734c7478564328009b8cd2898dae88030005706c616365017602056f726465727702613206706172656e747e28009b8cd2898dae8803000474657874017709546f6f20776964653f28009b8cd2898dae8803000474696d65017714323032362d31322d33315430323a35303a31375a2701077265636f7264730c365456327845674474766e6c0128009b8cd2898dae88030806617574686f7201770561646d696e28009b8cd2898dae880308046b696e640177057265706c7928009b8cd2898dae88030805706c61636501760206706172656e74770c316a3847506c597670656731056f726465727702613028009b8cd2898dae880308047465787401770a536368c3b66e20736f2e28009b8cd2898dae8803080474696d65017714323032362d31322d33315430323a35303a31375a00
QyRF2G2EDJZ9	3	1	\\x01019b8cd2898dae88030e28008eca9e81f28081012e08726f746174696f6e017c42b4000000
QyRF2G2EDJZ9	4	1	\\x01019b8cd2898dae88030f28008eca9e81f2808101520764656c65746564017800
\.

COPY public.upkeep (project, history_bytes, counted_through, tidied_at) FROM stdin;
i9Wjk8tCLN7G	0	0	\N
QyRF2G2EDJZ9	0	0	\N
AgfI8eFbzkh9	0	0	\N
\.

SELECT pg_catalog.setval('public.accounts_id_seq', 4, true);

SELECT pg_catalog.setval('public.attempts_id_seq', 1, false);

SELECT pg_catalog.setval('public.audit_id_seq', 21, true);

SELECT pg_catalog.setval('public.sessions_id_seq', 4, true);

ALTER TABLE ONLY public.accounts
    ADD CONSTRAINT accounts_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.agents
    ADD CONSTRAINT agents_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.agents
    ADD CONSTRAINT agents_token_sha256_key UNIQUE (token_sha256);

ALTER TABLE ONLY public.attempts
    ADD CONSTRAINT attempts_address_name_sha256_key UNIQUE (address, name_sha256);

ALTER TABLE ONLY public.attempts
    ADD CONSTRAINT attempts_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.audit
    ADD CONSTRAINT audit_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.changes
    ADD CONSTRAINT changes_pkey PRIMARY KEY (project, sequence);

ALTER TABLE ONLY public.deletions
    ADD CONSTRAINT deletions_pkey PRIMARY KEY (project, record_sha256);

ALTER TABLE ONLY public.demos
    ADD CONSTRAINT demos_link_key UNIQUE (link);

ALTER TABLE ONLY public.demos
    ADD CONSTRAINT demos_pkey PRIMARY KEY (project);

ALTER TABLE ONLY public.demos
    ADD CONSTRAINT demos_snapshot_key UNIQUE (snapshot);

ALTER TABLE ONLY public.dropped_projects
    ADD CONSTRAINT dropped_projects_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.file_chunks
    ADD CONSTRAINT file_chunks_pkey PRIMARY KEY (sha256, start);

ALTER TABLE ONLY public.files
    ADD CONSTRAINT files_pkey PRIMARY KEY (project, sha256);

ALTER TABLE ONLY public.idle_requests
    ADD CONSTRAINT idle_requests_pkey PRIMARY KEY (agent, request_key);

ALTER TABLE ONLY public.invitations
    ADD CONSTRAINT invitations_code_sha256_key UNIQUE (code_sha256);

ALTER TABLE ONLY public.invitations
    ADD CONSTRAINT invitations_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.members
    ADD CONSTRAINT members_pkey PRIMARY KEY (project, account);

ALTER TABLE ONLY public.migrations
    ADD CONSTRAINT migrations_pkey PRIMARY KEY (version);

ALTER TABLE ONLY public.projects
    ADD CONSTRAINT projects_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.proposals
    ADD CONSTRAINT proposals_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.releases
    ADD CONSTRAINT releases_code_key UNIQUE (code);

ALTER TABLE ONLY public.releases
    ADD CONSTRAINT releases_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.reservations
    ADD CONSTRAINT reservations_pkey PRIMARY KEY (project);

ALTER TABLE ONLY public.sessions
    ADD CONSTRAINT sessions_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.sessions
    ADD CONSTRAINT sessions_token_sha256_key UNIQUE (token_sha256);

ALTER TABLE ONLY public.snapshots
    ADD CONSTRAINT snapshots_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.states
    ADD CONSTRAINT states_pkey PRIMARY KEY (project);

ALTER TABLE ONLY public.updates
    ADD CONSTRAINT updates_pkey PRIMARY KEY (project, sequence);

ALTER TABLE ONLY public.upkeep
    ADD CONSTRAINT upkeep_pkey PRIMARY KEY (project);

CREATE UNIQUE INDEX accounts_by_name ON public.accounts USING btree (lower(name)) WHERE (deleted_at IS NULL);

CREATE INDEX agents_by_maker ON public.agents USING btree (maker);

CREATE INDEX agents_by_project ON public.agents USING btree (project);

CREATE INDEX attempts_by_end ON public.attempts USING btree (ends_at);

CREATE INDEX changes_by_age ON public.changes USING brin (stored_at);

CREATE INDEX changes_by_agent ON public.changes USING btree (agent, sequence) WHERE (agent IS NOT NULL);

CREATE INDEX changes_by_request ON public.changes USING btree (agent, request_key) WHERE (request_key IS NOT NULL);

CREATE UNIQUE INDEX changes_by_update ON public.changes USING btree (project, update_sha256) WHERE (update_sha256 IS NOT NULL);

CREATE INDEX changes_that_revert ON public.changes USING btree (project, sequence) WHERE (reverts IS NOT NULL);

CREATE INDEX files_by_hash ON public.files USING btree (sha256);

CREATE INDEX invitations_by_maker ON public.invitations USING btree (maker);

CREATE INDEX invitations_by_project ON public.invitations USING btree (project);

CREATE INDEX members_by_account ON public.members USING btree (account);

CREATE INDEX projects_by_keeper ON public.projects USING btree (keeper);

CREATE INDEX proposals_by_agent ON public.proposals USING btree (agent, created_at);

CREATE UNIQUE INDEX proposals_by_request ON public.proposals USING btree (agent, request_key) WHERE (request_key IS NOT NULL);

CREATE INDEX proposals_pending ON public.proposals USING btree (project) WHERE (state = 'pending'::text);

CREATE INDEX releases_by_project ON public.releases USING btree (project, created_at);

CREATE INDEX sessions_by_account ON public.sessions USING btree (account);

CREATE INDEX snapshots_by_project ON public.snapshots USING btree (project, created_at);

CREATE TRIGGER revoke_invitations AFTER UPDATE OF admin, disabled ON public.accounts FOR EACH ROW EXECUTE FUNCTION public.revoke_invitations('id');

CREATE TRIGGER revoke_invitations AFTER DELETE OR UPDATE ON public.members FOR EACH ROW EXECUTE FUNCTION public.revoke_invitations('account');

ALTER TABLE ONLY public.agents
    ADD CONSTRAINT agents_maker_fkey FOREIGN KEY (maker) REFERENCES public.accounts(id);

ALTER TABLE ONLY public.agents
    ADD CONSTRAINT agents_project_fkey FOREIGN KEY (project) REFERENCES public.projects(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.deletions
    ADD CONSTRAINT deletions_project_fkey FOREIGN KEY (project) REFERENCES public.projects(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.demos
    ADD CONSTRAINT demos_project_fkey FOREIGN KEY (project) REFERENCES public.projects(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.demos
    ADD CONSTRAINT demos_snapshot_fkey FOREIGN KEY (snapshot) REFERENCES public.snapshots(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.files
    ADD CONSTRAINT files_project_fkey FOREIGN KEY (project) REFERENCES public.projects(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.files
    ADD CONSTRAINT files_uploader_fkey FOREIGN KEY (uploader) REFERENCES public.accounts(id);

ALTER TABLE ONLY public.idle_requests
    ADD CONSTRAINT idle_requests_agent_fkey FOREIGN KEY (agent) REFERENCES public.agents(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.invitations
    ADD CONSTRAINT invitations_maker_fkey FOREIGN KEY (maker) REFERENCES public.accounts(id);

ALTER TABLE ONLY public.invitations
    ADD CONSTRAINT invitations_project_fkey FOREIGN KEY (project) REFERENCES public.projects(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.members
    ADD CONSTRAINT members_account_fkey FOREIGN KEY (account) REFERENCES public.accounts(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.members
    ADD CONSTRAINT members_project_fkey FOREIGN KEY (project) REFERENCES public.projects(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.projects
    ADD CONSTRAINT projects_creator_fkey FOREIGN KEY (creator) REFERENCES public.accounts(id);

ALTER TABLE ONLY public.projects
    ADD CONSTRAINT projects_keeper_fkey FOREIGN KEY (keeper) REFERENCES public.accounts(id);

ALTER TABLE ONLY public.proposals
    ADD CONSTRAINT proposals_agent_fkey FOREIGN KEY (agent) REFERENCES public.agents(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.proposals
    ADD CONSTRAINT proposals_project_fkey FOREIGN KEY (project) REFERENCES public.projects(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.releases
    ADD CONSTRAINT releases_project_fkey FOREIGN KEY (project) REFERENCES public.projects(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.reservations
    ADD CONSTRAINT reservations_project_fkey FOREIGN KEY (project) REFERENCES public.projects(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.sessions
    ADD CONSTRAINT sessions_account_fkey FOREIGN KEY (account) REFERENCES public.accounts(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.snapshots
    ADD CONSTRAINT snapshots_project_fkey FOREIGN KEY (project) REFERENCES public.projects(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.states
    ADD CONSTRAINT states_project_fkey FOREIGN KEY (project) REFERENCES public.projects(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.upkeep
    ADD CONSTRAINT upkeep_project_fkey FOREIGN KEY (project) REFERENCES public.projects(id) ON DELETE CASCADE;

