import { expect, it } from 'vitest';
import { HIDDEN } from '../../src/core/placeholder.ts';
import { hidePaths } from '../../src/formats/paths.ts';
import { hideProtected } from '../../src/formats/protected.ts';

const getProse = (text) => hidePaths(hideProtected(text)).replaceAll(HIDDEN, '');

it.each([
  'Node.js/浏览器中的',
  '支持Day.js/Moment.js/原生日期',
  'README.md/文档',
  '修改package.json/锁文件',
  'setup.py/配置',
  'ASP.NET/桌面应用',
  'Socket.IO/轮询',
  'console.log/断点',
  'Mr.Wang先生/女士',
  'U.S.A/英国',
  '己经支持浏览器/Node.js',
])('checks the alternatives in %s', (text) => expect(getProse(text)).toBe(text));

it.each([
  'example.com/己经',
  'EXAMPLE.COM/己经',
  'zh.wikipedia.org/wiki/己经',
  'example.com.tw/己经',
  'b23.tv/己经',
  'forums.asp.net/己经',
  'my-socket.io/己经',
  'https://asp.net/己经',
  'www.example.museum/己经',
  '己经/index.js',
])('skips the address or path %s', (text) => expect(getProse(text)).toBe(''));
