# fails: denied --allow-module sqlite3
import sqlite3

return sqlite3.sqlite_version
