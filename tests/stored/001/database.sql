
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

CREATE TABLE public.accounts (
    id bigint NOT NULL,
    name text NOT NULL COLLATE pg_catalog."C",
    password_hash text NOT NULL,
    admin boolean NOT NULL,
    disabled boolean NOT NULL,
    quota_bytes bigint NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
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

CREATE TABLE public.changes (
    project text NOT NULL COLLATE pg_catalog."C",
    sequence bigint NOT NULL,
    author bigint NOT NULL,
    stored_at timestamp with time zone DEFAULT now() NOT NULL,
    label text NOT NULL,
    change_v1 text,
    update_sha256 bytea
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
    uploaded_at timestamp with time zone DEFAULT now() NOT NULL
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

CREATE TABLE public.projects (
    id text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL,
    creator bigint NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    updated_at timestamp with time zone DEFAULT now() NOT NULL
);

CREATE TABLE public.server_starts (
    latest bigint NOT NULL
);

CREATE TABLE public.sessions (
    id bigint NOT NULL,
    account bigint NOT NULL,
    token_sha256 text NOT NULL COLLATE pg_catalog."C",
    created_at timestamp with time zone DEFAULT now() NOT NULL
);

ALTER TABLE public.sessions ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.sessions_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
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

COPY public.accounts (id, name, password_hash, admin, disabled, quota_bytes, created_at) FROM stdin;
1	admin	$argon2id$v=19$m=64,t=2,p=1$0F3Bm79txwpEE2TQIkhdiA$r1ceByvsQnVHuSA9jHL7ECdltn68dLpldcu+qdBUAyQ	t	f	1000000000	2026-12-25 08:36:50.911162+00
2	member	$argon2id$v=19$m=64,t=2,p=1$WeoiiJDNtND7FpfTAj3c6w$uC3P2glZdWtL6ut04D/9uSBZPPK+AqaLWo0+Bhy5HoQ	f	f	1000000000	2026-12-25 08:36:51.029445+00
\.

COPY public.changes (project, sequence, author, stored_at, label, change_v1, update_sha256) FROM stdin;
Caos8l2EBedD	1	1	2026-12-25 08:36:51.32035+00	Lay out the cave	{"label":"Lay out the cave","records":{"cave":{"created":true,"keys":{"background":{"after":"#202838"},"kind":{"after":"scene"},"name":{"after":"Cave"},"place":{"after":{"order":"a1","parent":null}}}},"ball":{"created":true,"keys":{"fill":{"after":"#e0a030"},"kind":{"after":"shape"},"name":{"after":"Ball"},"place":{"after":{"home":"cave","order":"a0","parent":"cave"}},"shape":{"after":"ellipse"},"size":{"after":[12,12]}}},"props":{"created":true,"keys":{"kind":{"after":"group"},"name":{"after":"Props"},"place":{"after":{"home":"cave","order":"a1","parent":"cave"}},"position":{"after":[100.5,-20]},"property/depth":{"after":3}}},"sign":{"created":true,"keys":{"kind":{"after":"text"},"name":{"after":"Sign"},"place":{"after":{"home":"cave","order":"a0","parent":"props"}},"rotation":{"after":15},"text":{"after":"Größe →\\n\\"two\\" lines"}}},"spare":{"created":true,"keys":{"kind":{"after":"group"},"name":{"after":"Spare"},"place":{"after":{"home":"cave","order":"a2","parent":"cave"}}}},"other":{"created":true,"keys":{"kind":{"after":"unheard-of"},"notes":{"after":{"list":[1,null,true]}},"place":{"after":{"home":"cave","order":"a1","parent":"props"}}}}}}	\\x91cb5b81aa44c894035385fb669b6a4d2fdbaff59a9c6d4c7e9ad7e55e327ba1
Caos8l2EBedD	2	1	2026-12-25 08:36:51.411242+00	Import Tile.png	{"label":"Import Tile.png","records":{"hX5hlaQolQSL":{"created":true,"keys":{"file":{"after":"e0d5e9d7090d68b29c4b46b82001cfdc78776bda78134d2cabc5b7295b8409b8"},"kind":{"after":"texture"},"name":{"after":"Tile"},"place":{"after":{"order":"a2","parent":null}},"size":{"after":[16,16]}}}}}	\\x0bf4f925d11b7fa0557dc9d03c27ccaefc0cd2d2fad08c35eef85b18f33cc278
Caos8l2EBedD	3	2	2026-12-25 08:36:55.56406+00	Add a crate	{"label":"Add a crate","records":{"AV4c8Ok6SnQk":{"created":true,"keys":{"flipX":{"after":true},"kind":{"after":"sprite"},"name":{"after":"Crate"},"place":{"after":{"home":"cave","order":"a2","parent":"props"}},"texture":{"after":"hX5hlaQolQSL"}}}}}	\\x1028d151f9d4eb868a7c4f0ba3b4028e8bbf9d9d2907267f0c9fcdfd813fc427
Caos8l2EBedD	4	2	2026-12-25 08:36:55.581781+00	Drop the spare	{"label":"Drop the spare","records":{"spare":{"keys":{"deleted":{"after":true}}}}}	\\x0615aefc686cd5ed1cb61bdde6a883dc832aaeca238c11cdc92185add5e8fd49
Caos8l2EBedD	5	2	2026-12-25 08:36:55.600347+00	Turn the sign	{"label":"Turn the sign","records":{"sign":{"keys":{"rotation":{"before":15,"after":45}}}}}	\\x5239adc39fdc56d400c7f1e5168c4c69ef50e41fed6cb066c81bee968b2a4d24
\.

COPY public.file_chunks (sha256, start, content) FROM stdin;
e0d5e9d7090d68b29c4b46b82001cfdc78776bda78134d2cabc5b7295b8409b8	0	\\x89504e470d0a1a0a0000000d49484452000000100000001008060000001ff3ff61000000017352474200aece1ce9000000c349444154388da553410a8330109c98fa008fa5203df622484e7e412fbec657f81a2ffa0b11fc815072f40112eda1183698c662e6b8cc4cb23bbbecf9ca367820f01103c0cd562c85429128dca3efe7e4ccd08e1c4dcf0f5c465b78441baa7c411aafd6d7862940dd8578cf4cd78c165c620048e31555be18356d500ae514539352a8a3419128abc006cad506fbc0fe01e57ac7a80d2499ec19a42d85763c66fc0b94ab0d9a9e6398ce3b1aa6c05828435177a1d3645f240a663ba6cbab7c05de317e00aadb451bf4952bdb0000000049454e44ae426082
\.

COPY public.files (project, sha256, bytes, uploader, uploaded_at) FROM stdin;
Caos8l2EBedD	e0d5e9d7090d68b29c4b46b82001cfdc78776bda78134d2cabc5b7295b8409b8	265	1	2026-12-25 08:36:51.406732+00
\.

COPY public.members (project, account, role) FROM stdin;
Caos8l2EBedD	1	owner
Caos8l2EBedD	2	editor
\.

COPY public.migrations (version, applied_at) FROM stdin;
1	2026-12-25 08:36:50.865215+00
\.

COPY public.projects (id, name, creator, created_at, updated_at) FROM stdin;
Caos8l2EBedD	Höhle	1	2026-12-25 08:36:51.071399+00	2026-12-25 08:36:55.56406+00
\.

COPY public.server_starts (latest) FROM stdin;
2
\.

COPY public.sessions (id, account, token_sha256, created_at) FROM stdin;
1	1	364b0ce8aa4382854efabd072f80a090537b0fbf9936071f6206ce26a959c736	2026-12-25 08:36:50.996896+00
2	2	a433a83ece066b60614067b41b774ff95bcbea896ed62f0b74ffc1cd23459784	2026-12-25 08:36:51.815619+00
\.

COPY public.states (project, sequence, yjs_v1) FROM stdin;
Caos8l2EBedD	1	\\x0220ee86d78dc79ef605002701077265636f7264730463617665012800ee86d78dc79ef605000a6261636b67726f756e64017707233230323833382800ee86d78dc79ef60500046b696e640177057363656e652800ee86d78dc79ef60500046e616d65017704436176652800ee86d78dc79ef6050005706c616365017602056f726465727702613106706172656e747e2701077265636f7264730462616c6c012800ee86d78dc79ef605050466696c6c017707236530613033302800ee86d78dc79ef60505046b696e6401770573686170652800ee86d78dc79ef60505046e616d6501770442616c6c2800ee86d78dc79ef6050505706c61636501760306706172656e7477046361766504686f6d65770463617665056f72646572770261302800ee86d78dc79ef60505057368617065017707656c6c697073652800ee86d78dc79ef605050473697a650175027c414000007c414000002701077265636f7264730570726f7073012800ee86d78dc79ef6050c046b696e6401770567726f75702800ee86d78dc79ef6050c046e616d6501770550726f70732800ee86d78dc79ef6050c05706c616365017603056f726465727702613106706172656e7477046361766504686f6d657704636176652800ee86d78dc79ef6050c08706f736974696f6e0175027c42c900007cc1a000002800ee86d78dc79ef6050c0e70726f70657274792f6465707468017c404000002701077265636f726473047369676e012800ee86d78dc79ef60512046b696e64017704746578742800ee86d78dc79ef60512046e616d650177045369676e2800ee86d78dc79ef6051205706c61636501760306706172656e74770570726f707304686f6d65770463617665056f72646572770261302800ee86d78dc79ef6051208726f746174696f6e017c417000002800ee86d78dc79ef6051204746578740177174772c3b6c39f6520e286920a2274776f22206c696e65732701077265636f726473057370617265012800ee86d78dc79ef60518046b696e6401770567726f75702800ee86d78dc79ef60518046e616d6501770553706172652800ee86d78dc79ef6051805706c616365017603056f726465727702613204686f6d6577046361766506706172656e747704636176652701077265636f726473056f74686572012800ee86d78dc79ef6051c046b696e6401770a756e68656172642d6f662800ee86d78dc79ef6051c056e6f746573017601046c69737475037c3f8000007e782800ee86d78dc79ef6051c05706c61636501760306706172656e74770570726f707304686f6d65770463617665056f726465727702613103fcfe9ecde8db8101002701077265636f7264730c73657474696e677330303030012800fcfe9ecde8db810100046b696e6401770873657474696e67732800fcfe9ecde8db81010005706c61636501760206706172656e747e056f726465727702613000
\.

COPY public.updates (project, sequence, author, yjs_v1) FROM stdin;
Caos8l2EBedD	2	1	\\x010696ed8a99eca4f404002701077265636f7264730c685835686c61516f6c51534c01280096ed8a99eca4f404000466696c6501774065306435653964373039306436386232396334623436623832303031636664633738373736626461373831333464326361626335623732393562383430396238280096ed8a99eca4f40400046b696e6401770774657874757265280096ed8a99eca4f40400046e616d6501770454696c65280096ed8a99eca4f4040005706c61636501760206706172656e747e056f7264657277026132280096ed8a99eca4f404000473697a650175027c418000007c4180000000
Caos8l2EBedD	3	2	\\x0106ece6f48190d9a906002701077265636f7264730c41563463384f6b36536e516b012800ece6f48190d9a9060005666c69705801782800ece6f48190d9a90600046b696e640177067370726974652800ece6f48190d9a90600046e616d6501770543726174652800ece6f48190d9a9060005706c61636501760306706172656e74770570726f7073056f726465727702613204686f6d657704636176652800ece6f48190d9a90600077465787475726501770c685835686c61516f6c51534c00
Caos8l2EBedD	4	2	\\x0101ece6f48190d9a906062800ee86d78dc79ef605180764656c65746564017800
Caos8l2EBedD	5	2	\\x0101ece6f48190d9a90607a8ee86d78dc79ef60516017c4234000001ee86d78dc79ef605011601
\.

SELECT pg_catalog.setval('public.accounts_id_seq', 2, true);

SELECT pg_catalog.setval('public.sessions_id_seq', 2, true);

ALTER TABLE ONLY public.accounts
    ADD CONSTRAINT accounts_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.changes
    ADD CONSTRAINT changes_pkey PRIMARY KEY (project, sequence);

ALTER TABLE ONLY public.file_chunks
    ADD CONSTRAINT file_chunks_pkey PRIMARY KEY (sha256, start);

ALTER TABLE ONLY public.files
    ADD CONSTRAINT files_pkey PRIMARY KEY (project, sha256);

ALTER TABLE ONLY public.members
    ADD CONSTRAINT members_pkey PRIMARY KEY (project, account);

ALTER TABLE ONLY public.migrations
    ADD CONSTRAINT migrations_pkey PRIMARY KEY (version);

ALTER TABLE ONLY public.projects
    ADD CONSTRAINT projects_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.sessions
    ADD CONSTRAINT sessions_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.sessions
    ADD CONSTRAINT sessions_token_sha256_key UNIQUE (token_sha256);

ALTER TABLE ONLY public.states
    ADD CONSTRAINT states_pkey PRIMARY KEY (project);

ALTER TABLE ONLY public.updates
    ADD CONSTRAINT updates_pkey PRIMARY KEY (project, sequence);

CREATE UNIQUE INDEX accounts_by_name ON public.accounts USING btree (lower(name));

CREATE INDEX changes_by_age ON public.changes USING brin (stored_at);

CREATE UNIQUE INDEX changes_by_update ON public.changes USING btree (project, update_sha256) WHERE (update_sha256 IS NOT NULL);

CREATE INDEX members_by_account ON public.members USING btree (account);

CREATE INDEX sessions_by_account ON public.sessions USING btree (account);

ALTER TABLE ONLY public.files
    ADD CONSTRAINT files_project_fkey FOREIGN KEY (project) REFERENCES public.projects(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.files
    ADD CONSTRAINT files_uploader_fkey FOREIGN KEY (uploader) REFERENCES public.accounts(id);

ALTER TABLE ONLY public.members
    ADD CONSTRAINT members_account_fkey FOREIGN KEY (account) REFERENCES public.accounts(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.members
    ADD CONSTRAINT members_project_fkey FOREIGN KEY (project) REFERENCES public.projects(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.projects
    ADD CONSTRAINT projects_creator_fkey FOREIGN KEY (creator) REFERENCES public.accounts(id);

ALTER TABLE ONLY public.sessions
    ADD CONSTRAINT sessions_account_fkey FOREIGN KEY (account) REFERENCES public.accounts(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.states
    ADD CONSTRAINT states_project_fkey FOREIGN KEY (project) REFERENCES public.projects(id) ON DELETE CASCADE;

